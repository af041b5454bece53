#include "netdebug/capture/export.h"

#include "genlib/core/files.h"
#include "genlib/core/text.h"
#include "genlib/formats/json.h"
#include "netdebug/capture/capture_file.h"
#include "netdebug/capture/passage_reader.h"
#include "netdebug/capture/spelling.h"

#include <unordered_set>

namespace seedscope {

using namespace capture;
using Kind = Passage::Kind;

namespace {

/// Only ASCII stays, since disks differ in which other letters they take for the same.
std::string stemFor(std::string_view label) {
    constexpr std::size_t longest = 100;
    std::string stem;
    for (const char each : label.substr(0, longest)) {
        const bool isLetter = (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z');
        const bool isInnerDot =
            each == '.' && !stem.empty() && stem.back() != '.' && stem.back() != '_';
        if (isLetter || (each >= '0' && each <= '9') || (each == '-' && !stem.empty()) ||
            isInnerDot) {
            stem += each;
        } else if (each == '_' || (each != ')' && !stem.ends_with('_'))) {
            stem += '_';
        }
    }
    // Windows takes these for devices, whatever follows a dot.
    const std::string word = lowered(stem.substr(0, stem.find('.')));
    const bool isPort = word.size() == 4 && (word.starts_with("com") || word.starts_with("lpt")) &&
                        word[3] >= '0' && word[3] <= '9';
    const bool isDevice =
        isPort || word == "con" || word == "prn" || word == "aux" || word == "nul";
    return stem.empty() || isDevice ? "_" + stem : stem;
}

/// Turns a peer's passages back into lines.
class Speller {
public:
    explicit Speller(std::ostream& stream) : stream_(stream) {}

    void add(std::string_view line) {
        stream_ << line << '\n';
        ++lines_;
    }

    void add(const Passage& passage) {
        RowReader rows(passage);
        forEachItem(passage, [&](const Item& item) {
            if (item.head != nullptr) {
                addFrame(passage, item, rows);
            } else if (item.inNotes() || item.inEvents()) {
                add(item.line());
            }
        });
    }

    [[nodiscard]] std::int64_t lines() const { return lines_; }

private:
    void addFrame(const Passage& passage, const Item& item, RowReader& rows) {
        const Passage::Head& head = *item.head;
        const std::string& space = passage.spaces[item.space].name;
        const auto [known, isFirst] = known_.try_emplace(space);
        json_.assign("{").append(item.kind == Kind::UnusualFrame ? item.event
                                                                 : R"("type":"frame")");
        appendNumber(json_ += R"(,"t":)", head.outline.t);
        if (item.kind != Kind::UnusualFrame) {
            json_ += space.empty() ? "" : R"(,"space":)" + jsonString(space);
            json_ += head.tick ? fmt::format(R"(,"tick":{})", *head.tick) : "";
            json_ += head.partial ? R"(,"partial":true)" : "";
        }
        json_ += R"(,"e":[)";
        for (std::size_t index = 0; index < head.rows; ++index) {
            const Row row = rows.next();
            const Passage::Member& member = passage.cast[row.member];
            json_ += index == 0 ? "" : ",";
            addEntity(member.id, row);
            // What it was told in a part that was dropped or not clipped has to be said again.
            if (known->second.insert(member.id.key).second && !member.inherited.empty()) {
                json_.append(",").append(member.inherited);
            }
            json_ += '}';
        }
        if (item.kind != Kind::Opening || isFirst) {
            add(json_ += "]}");
        }
    }

    void addEntity(const protocol::Id& id, const Row& row) {
        json_ += R"({"id":)";
        if (!row.has(Passage::QuotedId)) {
            json_ += id.text();
        } else {
            json_ += id.word.empty() ? '"' + id.text() + '"' : jsonString(id.word);
        }
        appendPoint(json_ += R"(,"p":)", row.position, row.has(Passage::DeepPosition));
        if (row.has(Passage::Velocity)) {
            appendPoint(json_ += R"(,"v":)", row.velocity, row.has(Passage::DeepVelocity));
        }
        if (row.has(Passage::Rotation)) {
            appendNumber(json_ += R"(,"r":)", row.rotation);
        }
        if (!row.extras.empty()) {
            json_.append(",").append(row.extras);
        }
    }

    std::ostream& stream_;
    std::map<std::string, std::unordered_set<EntityKey>> known_;
    std::string json_;
    std::int64_t lines_ = 0;
};

Result<void> exportPeer(CaptureFile& file, const PeerRecord& peer, ExportedStream& exported) {
    Result<void> read;
    const Result<void> written = writeFile(exported.file, [&](std::ostream& stream) {
        Speller speller(stream);
        read = attempt("read", file.name(), [&] {
            for (const std::string& line : peer.held) {
                speller.add(line);
            }
            for (const PassageId id : peer.passages) {
                speller.add(file.readWhole(id, {.events = true, .rows = true}));
            }
        });
        exported.lines = speller.lines();
        if (!read) {
            stream.setstate(std::ios::failbit); // Half a stream does not replace a whole one.
        }
    });
    return read ? written : read;
}

} // namespace

Result<void> checkIsNoLink(const std::filesystem::path& file) {
    if (std::error_code ignored; is_symlink(file, ignored)) {
        return badInput("cannot write {}: it is a symbolic link, which may lead out of the folder. "
                        "Remove it, or choose another folder.",
                        file.string());
    }
    return {};
}

Result<std::vector<ExportedStream>> exportStreams(const std::filesystem::path& capture,
                                                  const std::filesystem::path& folder) {
    SEEDSCOPE_TRY(file, attempt("read", capture, [&] { return CaptureFile::open(capture); }));
    SEEDSCOPE_TRY(peers, attempt("read", capture, [&] { return file->peers(); }));
    std::error_code error;
    create_directories(folder, error);
    if (error) {
        return badInput("cannot make the folder {}: {}", folder.string(), error.message());
    }
    std::vector<ExportedStream> streams;
    std::set<std::string> taken;
    for (const PeerRecord& peer : peers) {
        const std::string stem = stemFor(peer.label);
        std::string name = stem;
        for (int number = 2; !taken.insert(lowered(name)).second; ++number) {
            name = fmt::format("{}_{}", stem, number);
        }
        streams.push_back({peer.label, folder / (name + ".jsonl"), 0, peer.droppedLines > 0});
        SEEDSCOPE_CHECK(checkIsNoLink(streams.back().file));
        SEEDSCOPE_CHECK(exportPeer(*file, peer, streams.back()));
    }
    return streams;
}

} // namespace seedscope

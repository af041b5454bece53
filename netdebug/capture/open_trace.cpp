#include "netdebug/capture/open_trace.h"

#include "genlib/core/text.h"
#include "netdebug/capture/file_shelf.h"
#include "netdebug/capture/passage_reader.h"
#include "netdebug/capture/recorder.h"
#include "netdebug/capture/replay.h"

#include <fstream>

namespace seedscope {

using namespace capture;
using namespace protocol;
namespace fs = std::filesystem;

namespace {

/// Tells a trace what a file holds of one peer, without unpacking frames or events.
class Recollection {
public:
    Recollection(Trace& trace, const PeerRecord& record)
        : trace_(trace), peer_(trace.recall(record.id)) {
        peer_.label = record.label;
        peer_.seat = record.seat;
        peer_.dropped = record.dropped;
        peer_.lines = record.droppedLines;
        peer_.problemCount = record.droppedProblems;
        if (record.predecessor && *record.predecessor < record.id &&
            trace.find(*record.predecessor) != nullptr) {
            Peer& earlier = trace.recall(*record.predecessor);
            earlier.successor = record.id;
            peer_.restarts = earlier.restarts + 1;
        }
    }

    void addHeld(std::span<const std::string> lines) {
        std::map<std::string, EventOutline> outlines;
        for (const std::string& line : lines) {
            const Message message = add(line, false, heldPassage);
            if (const auto* timed = std::get_if<Timed>(&message)) {
                outlines[timed->space].add(*timed);
            }
        }
        for (auto& [space, outline] : outlines) {
            trace_.trackOf(peer_, space).recall(std::move(outline), heldPassage);
        }
    }

    void add(const Passage& passage, PassageId id, bool withFrames) {
        std::vector<Track*> tracks;
        for (const Passage::Space& space : passage.spaces) {
            Track& track = *tracks.emplace_back(&trace_.trackOf(peer_, space.name));
            if (!space.events.span.empty()) {
                track.recall(space.events, id);
            }
        }
        forEachItem(passage, [&](const Item& item) {
            peer_.lines += item.isLine() ? 1 : 0;
            if (item.inNotes()) {
                add(item.note, item.kind == Passage::Kind::Abridged, id);
            } else if (item.head != nullptr && item.isLine() && withFrames) {
                const FrameStore& frames = tracks[item.space]->frames();
                require(frames.empty() || frames.lastTime() <= item.head->outline.t);
                tracks[item.space]->recall(item.head->outline, id);
                peer_.noteFrame(passage.spaces[item.space].name);
            } else if (item.problem != nullptr) {
                peer_.note(*item.problem);
            } else if (item.reading != nullptr) {
                peer_.note(*item.reading);
            }
        });
    }

private:
    Message add(std::string_view line, bool abridged, PassageId id) {
        Message message = messageOf(parser_, line);
        if (const auto* timed = std::get_if<Timed>(&message)) {
            trace_.trackOf(peer_, timed->space).recall(*timed, abridged, id);
            peer_.note(*timed);
        } else if (const auto* hello = std::get_if<Hello>(&message)) {
            peer_.note(*hello);
        }
        return message;
    }

    Trace& trace_;
    Peer& peer_;
    Parser parser_;
};

void recollect(Trace& trace, const std::shared_ptr<CaptureFile>& file,
               const std::map<PeerId, TimeSpan>& parts) {
    trace.keepOn(std::make_shared<FileShelf>(file), nullptr);
    for (const PeerRecord& record : file->peers()) {
        Recollection recollection(trace, record);
        recollection.addHeld(record.held);
        const auto part = parts.find(record.id);
        for (const PassageId id : record.passages) {
            const Passage passage = file->readWhole(id, {});
            const TimeSpan span = file->remember(record.id, id, passage);
            recollection.add(passage, id,
                             part == parts.end() ||
                                 (span.from <= part->second.to && part->second.from <= span.to));
        }
    }
}

/// A .jsonl file on its way into a trace.
struct Source {
    fs::path path;
    std::ifstream file;
    double size = 0; ///< 0 for a pipe.
    double read = 0;
    StreamReader reader;
    Trace::Stream stream;

    /// Finished ones come last.
    [[nodiscard]] double progress() const {
        return file.eof() ? 2 : read / std::max(size, read + 1);
    }

    Result<void> advance(Trace& trace, std::string& buffer) {
        file.read(buffer.data(), std::ssize(buffer));
        if (file.bad() || (file.fail() && !file.eof())) {
            return badInput("cannot read {}: {}", path.string(),
                            std::generic_category().message(errno));
        }
        read += static_cast<double>(file.gcount());
        for (Line& line : reader.read({buffer.data(), static_cast<std::size_t>(file.gcount())})) {
            trace.write(stream, std::move(line));
        }
        for (Line& line : file.eof() ? reader.finish() : std::vector<Line>()) {
            trace.write(stream, std::move(line));
        }
        if (reader.refusal()) {
            return tl::unexpected(reader.refusal()->within(path.string()));
        }
        if (file.eof() && !stream.peer) {
            return badInput("{} is empty. A stream opens with 'hello'", path.string());
        }
        return {};
    }
};

} // namespace

bool isCapture(const fs::path& file) {
    return lowered(file.extension().string()) == ".seedcap";
}

Result<void> readStreams(Trace& trace, std::span<const fs::path> files,
                         const std::function<bool()>& goOn) {
    std::string buffer(std::size_t{64} << 10U, '\0');
    std::list<Source> sources;
    for (const fs::path& path : files) {
        if (isCapture(path)) {
            return badInput("{} is a recording. Give one .seedcap alone, or only .jsonl streams; "
                            "`seedscope export` turns the one into the others",
                            path.string());
        }
        Source& source = sources.emplace_back();
        std::error_code error;
        const std::uintmax_t size = fs::file_size(path, error);
        source.path = path;
        source.size = error ? 0 : static_cast<double>(size);
        source.file.open(path, std::ios::binary);
        SEEDSCOPE_CHECK(source.advance(trace, buffer));
    }
    while (!sources.empty() && (!goOn || goOn())) {
        Source& furthestBehind = *std::ranges::min_element(sources, {}, &Source::progress);
        if (furthestBehind.file.eof()) {
            break;
        }
        SEEDSCOPE_CHECK(furthestBehind.advance(trace, buffer));
    }
    for (Source& source : sources) {
        trace.close(source.stream);
    }
    return {};
}

Result<OpenedRun> openRun(std::span<const fs::path> files, std::size_t cacheBytes,
                          const std::function<bool()>& goOn) {
    auto trace = std::make_unique<Trace>(cacheBytes);
    if (files.size() == 1 && isCapture(files[0])) {
        return attempt("read", files[0], [&] {
            const std::shared_ptr<CaptureFile> file = CaptureFile::open(files[0]);
            recollect(*trace, file, {});
            return OpenedRun{std::move(trace), {file}};
        });
    }
    SEEDSCOPE_TRY(recorder, Recorder::start(*trace, {.budget = RecorderOptions::noBudget,
                                                     .allOrNothing = true}));
    SEEDSCOPE_CHECK(readStreams(*trace, files, goOn));
    SEEDSCOPE_CHECK(recorder->finish());
    return OpenedRun{std::move(trace), recorder->store()};
}

Result<std::unique_ptr<Trace>> openTrace(std::span<const fs::path> files, std::size_t cacheBytes,
                                         const std::function<bool()>& goOn) {
    return openRun(files, cacheBytes, goOn).map([](OpenedRun run) { return std::move(run.trace); });
}

Result<std::unique_ptr<Trace>> openPart(const StreamStore& store,
                                        const std::map<PeerId, TimeSpan>& parts) {
    return attempt("read", store.file->name(), [&] {
        auto trace = std::make_unique<Trace>();
        recollect(*trace, store.file, parts);
        return trace;
    });
}

} // namespace seedscope

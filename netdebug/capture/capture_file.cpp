#include "netdebug/capture/capture_file.h"

#include "netdebug/capture/codec/compression.h"
#include "netdebug/protocol/parser.h"

#include <fstream>
#include <ranges>

namespace seedscope::capture {
namespace {

constexpr Parts<const char*> columnOfPart{"outline", "events", "starts", "motion"};

[[noreturn]] void refuseAsForeign() {
    throw Trouble("it is not a Seedscope capture. `seedscope record` makes one");
}

/// Before SQLite gets to roll back a journal in some other program's database.
void checkHeader(const std::filesystem::path& file) {
    constexpr std::string_view magic("SQLite format 3\0", 16);
    constexpr std::size_t placeOfId = 68;
    std::error_code error;
    if (!is_regular_file(file, error)) {
        throw Trouble(error ? error.message() : "it is not a regular file");
    }
    std::ifstream stream(file, std::ios::binary);
    if (!stream) {
        throw Trouble(std::generic_category().message(errno));
    }
    std::string header(placeOfId + 4, '\0');
    stream.read(header.data(), std::ssize(header));
    if (!header.starts_with(magic) || !header.ends_with("SEED")) {
        refuseAsForeign();
    }
}

} // namespace

std::shared_ptr<CaptureFile> CaptureFile::open(const std::filesystem::path& file) {
    checkHeader(file);
    Database database(file, false);
    const std::int64_t version = database.whole("PRAGMA user_version");
    if (version > formatVersion) {
        throw Trouble(fmt::format(
            "it is from a newer Seedscope: its format is {}, and this one reads up to {}", version,
            formatVersion));
    }
    return std::make_shared<CaptureFile>(file, std::move(database));
}

std::vector<PeerRecord> CaptureFile::peerRows() {
    std::vector<PeerRecord> peers;
    Query row = database_.query("SELECT id, label, seat, predecessor, dropped_from, dropped_to, "
                                "dropped_lines, dropped_problems FROM peers ORDER BY id");
    const auto count = [&row](int column, std::int64_t most = std::numeric_limits<int>::max()) {
        require(row.whole(column) >= 0 && row.whole(column) < most);
        return row.whole(column);
    };
    constexpr std::int64_t mostLines = std::int64_t{1} << 60U;
    while (row.next()) {
        peers.push_back({static_cast<PeerId>(count(0)), std::string(row.bytes(1)),
                         static_cast<int>(count(2)),
                         row.isNull(3) ? std::nullopt : std::optional<PeerId>(count(3)),
                         row.isNull(4) ? TimeSpan{} : TimeSpan{row.number(4), row.number(5)},
                         count(6, mostLines), count(7, mostLines)});
    }
    return peers;
}

std::vector<PeerRecord> CaptureFile::peers() {
    const std::lock_guard lock(mutex_);
    // While one query is under way, a recorder in another process cannot commit between the others.
    Query snapshot = database_.query("SELECT id FROM peers");
    snapshot.next();
    std::vector<PeerRecord> peers = peerRows();
    for (PeerRecord& peer : peers) {
        peer.held = held(peer.id);
    }
    for (Query row = database_.query("SELECT peer, id FROM chunks WHERE turn IS NOT 0 ORDER BY id");
         row.next();) {
        const auto peer = std::ranges::lower_bound(peers, row.whole(0), {}, &PeerRecord::id);
        require(peer != peers.end() && peer->id == row.whole(0) && row.whole(1) > heldPassage &&
                row.whole(1) < std::int64_t{1} << 60U);
        peer->passages.push_back(row.whole(1));
    }
    std::erase_if(
        peers, [](const PeerRecord& peer) { return peer.held.empty() && peer.passages.empty(); });
    return peers;
}

std::vector<std::string> CaptureFile::held(PeerId peer) {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> lines;
    for (Query row = database_.query(
             "SELECT line FROM held WHERE peer = ? ORDER BY topic != 'hello', place", peer);
         row.next();) {
        lines.push_back(decompress(row.bytes(0)));
    }
    return lines;
}

std::optional<Packed> CaptureFile::fetch(PassageId id, std::span<const Part> parts) {
    if (const auto unsaved = unsaved_.find(id); unsaved != unsaved_.end()) {
        return unsaved->second;
    }
    std::string columns = "base";
    for (const Part part : parts) {
        columns += fmt::format(", {}", columnOfPart[part]);
    }
    Query row = database_.query(fmt::format("SELECT {} FROM chunks WHERE id = ?", columns), id);
    if (!row.next()) {
        return std::nullopt;
    }
    Packed packed{.id = id, .base = row.whole(0)};
    int column = 0;
    for (const Part part : parts) {
        packed.parts[part] = row.bytes(++column);
    }
    return packed;
}

std::string CaptureFile::unpack(const Packed& packed, Part part) {
    if (packed.base == 0 || packed.parts[part].empty()) {
        return decompress(packed.parts[part]);
    }
    require(packed.base > 0 && packed.base < packed.id);
    const PageCache::Key key = packed.base * std::ssize(allParts) + part;
    std::shared_ptr<const std::string> prefix = bases_.find<std::string>(key);
    if (!prefix) {
        const std::optional<Packed> base = fetch(packed.base, {&part, 1});
        require(base && base->base == 0);
        prefix = std::make_shared<const std::string>(decompress(base->parts[part]));
        bases_.put(key, prefix, prefix->size());
    }
    return decompress(packed.parts[part], *prefix);
}

std::optional<Passage> CaptureFile::read(PassageId id, Wanted wanted) {
    std::vector<Part> parts{OutlinePart};
    if (wanted.events) {
        parts.push_back(EventsPart);
    }
    if (wanted.rows) {
        parts.insert(parts.end(), {StartsPart, MotionPart});
    }
    std::unique_lock lock(mutex_);
    const std::optional<Packed> packed = fetch(id, parts);
    if (!packed) {
        return std::nullopt;
    }
    Parts<std::string> raw;
    for (const Part part : parts) {
        raw[part] = unpack(*packed, part);
    }
    lock.unlock();
    Passage passage = unpackOutline(raw[OutlinePart]);
    if (wanted.events) {
        unpackEvents(raw[EventsPart], passage);
    }
    if (wanted.rows) {
        unpackRows(raw[StartsPart], raw[MotionPart], passage);
    }
    return passage;
}

Passage CaptureFile::readWhole(PassageId id, Wanted wanted) {
    std::optional<Passage> passage = read(id, wanted);
    if (!passage) {
        throw Trouble(std::string(chunkHasGone));
    }
    return std::move(*passage);
}

TimeSpan CaptureFile::remember(PeerId peer, PassageId id, const Passage& passage) {
    Gist gist{.id = id, .spaces = passage.spaces};
    for (const Passage::Head& head : passage.heads) {
        gist.span.include(head.outline.t);
    }
    for (const Passage::Space& space : passage.spaces) {
        gist.span.include(space.events.span);
    }
    // Few other notes have the word, so few are parsed.
    for (std::size_t at = 0;
         !gist.hasHello && (at = passage.notes.find("role", at)) != std::string::npos;) {
        const std::size_t start = passage.notes.rfind('\n', at) + 1;
        at = passage.notes.find('\n', at);
        const auto message = protocol::Parser().parse(passage.notes.substr(start, at - start));
        gist.hasHello = message && std::holds_alternative<protocol::Hello>(*message);
    }
    const std::lock_guard lock(mutex_);
    return (gists_[peer][id] = std::make_shared<const Gist>(std::move(gist)))->span;
}

std::vector<std::shared_ptr<const Gist>> CaptureFile::gists(PeerId peer) {
    const std::lock_guard lock(mutex_);
    const auto found = std::views::values(gists_[peer]);
    return {found.begin(), found.end()};
}

} // namespace seedscope::capture

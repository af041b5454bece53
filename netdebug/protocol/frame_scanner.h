#pragma once

#include "netdebug/protocol/messages.h"

#include <functional>
#include <unordered_map>

namespace seedscope::protocol {

/// Nearly all of a stream is frames, and nearly all frames are written in one plain way. This reads
/// those straight from the text, several times as fast as a general parser. It leaves anything
/// else to that one, every malformed line too.
class FrameScanner {
public:
    /// How many zero bytes have to follow a line.
    static constexpr std::size_t padding = 16;

    /// Checks and reads the members of an entity other than `id`, `p`, `v` and `r`.
    using ReadTraits = std::function<std::optional<TraitChanges>(std::string_view members)>;

    explicit FrameScanner(ReadTraits readTraits) : readTraits_(std::move(readTraits)) {}

    /// Its entities are in the order in which they were sent.
    std::optional<Timed> scan(std::string_view line);

private:
    class Cursor;

    bool scanEntities(Cursor& cursor, Frame& frame);
    bool scanEntity(Cursor& cursor, Entity& entity);
    bool applyMembers(Entity& entity);

    ReadTraits readTraits_;
    std::size_t lastCount_ = 0;
    std::string members_;
    /// Many games send the same kinds and shapes with every frame.
    std::unordered_map<std::string_view, std::shared_ptr<const TraitChanges>> known_;
    std::size_t knownBytes_ = 0;
};

} // namespace seedscope::protocol

#include "netdebug/capture/file_shelf.h"

#include "netdebug/capture/replay.h"

namespace seedscope::capture {

template <class Read>
Result<std::invoke_result_t<Read, const Passage&>> FileShelf::with(PassageId id, Wanted wanted,
                                                                   Read read) {
    const PageCache::Key key = 2 * id + (wanted.rows ? 1 : 0);
    std::shared_ptr<const Passage> passage = unwritten_ ? unwritten_(id) : nullptr;
    passage = passage ? passage : passages_.find<Passage>(key);
    if (!passage) {
        SEEDSCOPE_TRY(stored,
                      attempt("read", file_->name(), [&] { return file_->read(id, wanted); }));
        if (!stored && unwritten_) {
            return cancelled(); // The budget has dropped it, as the trace is about to learn.
        }
        if (!stored) {
            return badInput("cannot read {}: {}", file_->name().string(), chunkHasGone);
        }
        passage = std::make_shared<const Passage>(std::move(*stored));
        passages_.put(key, passage, passage->bytes());
    }
    return attempt("read", file_->name(), [&] { return read(*passage); });
}

Result<Chunk> FileShelf::frames(PassageId id, const std::string& space, std::size_t skip,
                                std::size_t count) {
    return with(id, {.rows = true},
                [&](const Passage& passage) { return framesOf(passage, space, skip, count); });
}

Result<Events> FileShelf::events(PeerId peer, PassageId id, const std::string& space) {
    if (id != heldPassage) {
        return with(id, {.events = true},
                    [&](const Passage& passage) { return eventsOf(passage, space); });
    }
    return attempt("read", file_->name(), [&] {
        protocol::Parser parser;
        Events events;
        for (const std::string& line : file_->held(peer)) {
            protocol::Message message = messageOf(parser, line);
            if (auto* timed = std::get_if<protocol::Timed>(&message);
                timed != nullptr && timed->space == space) {
                events.push_back(std::make_shared<const protocol::Timed>(std::move(*timed)));
            }
        }
        return events;
    });
}

} // namespace seedscope::capture

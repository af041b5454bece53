#pragma once

#include "genlib/core/result.h"
#include "netdebug/trace/chunk.h"

#include <list>
#include <unordered_map>

namespace seedscope {

using PeerId = int;
using Event = std::shared_ptr<const protocol::Timed>;
using Events = std::vector<Event>;

struct TimeSpan {
    double from = std::numeric_limits<double>::infinity();
    double to = -std::numeric_limits<double>::infinity();

    [[nodiscard]] bool empty() const { return from > to; }

    void include(double t) {
        from = std::min(from, t);
        to = std::max(to, t);
    }

    void include(const TimeSpan& other) {
        from = std::min(from, other.from);
        to = std::max(to, other.to);
    }
};

/// A passage is a run of one peer's lines: the unit in which history is stored and dropped. Later
/// passages have higher numbers.
using PassageId = std::int64_t;

/// Stands for the messages of dropped passages that still hold, such as the last `world`.
inline constexpr PassageId heldPassage = 0;

/// Where a trace finds the history that it does not keep in memory.
class Shelf {
public:
    virtual ~Shelf() = default;

    /// Of the passage's frames in that space, `count` after the first `skip`.
    virtual Result<Chunk> frames(PassageId passage, const std::string& space, std::size_t skip,
                                 std::size_t count) = 0;

    /// Every message in that space but frames and `net`, as they were sent.
    virtual Result<Events> events(PeerId peer, PassageId passage, const std::string& space) = 0;
};

/// Keeps the pages that were used last, up to a number of bytes.
class PageCache {
public:
    using Key = std::int64_t;

    explicit PageCache(std::size_t budget) : budget_(budget) {}

    template <class Page>
    std::shared_ptr<const Page> find(Key key) {
        return std::static_pointer_cast<const Page>(touch(key));
    }

    /// The newest page stays even if it is larger than the budget.
    void put(Key key, std::shared_ptr<const void> page, std::size_t bytes);
    void erase(Key key);

    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct Entry {
        Key key = 0;
        std::shared_ptr<const void> page;
        std::size_t bytes = 0;
    };

    std::shared_ptr<const void> touch(Key key);

    std::size_t budget_;
    std::size_t bytes_ = 0;
    std::list<Entry> entries_; ///< The last used first.
    std::unordered_map<Key, std::list<Entry>::iterator> places_;
};

/// What the tracks of a trace share in order to page. With no shelf, nothing leaves memory.
struct Pager {
    PageCache cache;
    std::shared_ptr<Shelf> shelf;
    PageCache::Key lastKey = 0;
    std::optional<Error> damage; ///< Why a page could not be read, the first time that one failed.

    void note(const Error& error) {
        if (!damage && error.kind != Failure::Cancelled) {
            damage = error;
        }
    }
};

/// Whose history a store holds.
struct Home {
    std::shared_ptr<Pager> pager;
    PeerId peer = 0;
    std::string space;
};

} // namespace seedscope

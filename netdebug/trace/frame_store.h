#pragma once

#include "netdebug/trace/pager.h"

#include <deque>

namespace seedscope {

/// The time between two frames that follow each other.
struct Pause {
    double from = 0;
    double to = 0;
    bool isBreak = false; ///< Frames are missing: a gap, a suspension or a reconnection.
};

/// What is known of a frame without unpacking it.
struct FrameOutline {
    double t = 0;
    std::size_t size = 0;
    bool afterBreak = false;
    bool hasDepth = false;
};

/// The frames of one peer in one space, oldest first. Their times are in memory, and their chunks
/// come and go.
class FrameStore {
public:
    static constexpr std::size_t mostEntities = 200'000;

    explicit FrameStore(Home home) : home_(std::move(home)) {}
    FrameStore(const FrameStore&) = delete;
    FrameStore& operator=(const FrameStore&) = delete;

    [[nodiscard]] std::size_t size() const { return times_.size(); }

    /// A frame that cannot be read back has no chunk and no entities, and is `afterBreak`.
    [[nodiscard]] StoredFrame frame(std::size_t index) const;

    /// Nothing before the first frame, after the last, or within a break.
    [[nodiscard]] std::optional<Moment> at(double t) const;

    // None of the following has to unpack a chunk.
    [[nodiscard]] double timeOf(std::size_t index) const { return times_[index]; }
    [[nodiscard]] bool isAfterBreak(std::size_t index) const { return breaks_[index]; }
    [[nodiscard]] bool empty() const { return times_.empty(); }
    [[nodiscard]] double firstTime() const { return times_.front(); }
    [[nodiscard]] double lastTime() const { return times_.back(); }
    [[nodiscard]] bool hasDepth() const { return hasDepth_; }

    /// How many frames are at or before `t`.
    [[nodiscard]] std::size_t countUntil(double t) const;

    /// Every break, and every other wait of at least `seconds`, that ends after `from`.
    [[nodiscard]] std::vector<Pause>
    pauses(double seconds, double from = -std::numeric_limits<double>::infinity()) const;

    Result<void> append(double t, const protocol::Frame& frame, PassageId passage);

    /// The frame that was appended last, even if it has been dropped.
    [[nodiscard]] const StoredFrame& newest() const { return newest_; }

    /// Adds a frame that is on the shelf already.
    void recall(const FrameOutline& frame, PassageId passage);

    /// Says that frames are missing before the next one.
    void markBreak() { broken_ = true; }

    /// Lets the chunk that is being filled leave memory.
    void closePage();

    /// Gives the times of the frames that went.
    TimeSpan drop(PassageId through);

    /// Forgets the entities too, so that `bytes` is 0 once every passage is dropped.
    void forgetEntities();

    /// What stays in memory whatever the cache does.
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Page {
        PageCache::Key key = 0;
        PassageId passage = 0;
        std::size_t first = 0; ///< Counts dropped frames too.
        std::size_t skip = 0;  ///< The frames of its passage that are in earlier pages.
        std::size_t count = 0;
        std::size_t rows = 0;
        std::shared_ptr<const Chunk> kept;
    };

    [[nodiscard]] bool needsPage(PassageId passage) const;
    void addPage(PassageId passage);
    void index(const FrameOutline& frame);
    [[nodiscard]] std::shared_ptr<const Chunk> chunkOf(const Page& page) const;
    void addRows(const protocol::Frame& frame);
    std::uint32_t carryTraits(std::size_t row);
    std::uint32_t traitsOfNewcomer(const protocol::Id& id);

    Home home_;
    std::deque<double> times_;
    std::deque<bool> breaks_;
    std::deque<Page> pages_;
    std::size_t dropped_ = 0;
    std::size_t keptBytes_ = 0;

    std::shared_ptr<Chunk> open_;
    StoredFrame newest_;
    /// An entity that comes back into view need not repeat its traits.
    std::unordered_map<EntityKey, TraitsPointer> departed_;
    std::size_t departedBytes_ = 0;
    bool broken_ = false;
    bool hasDepth_ = false;
};

} // namespace seedscope

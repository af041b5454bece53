#pragma once

#include "genlib/core/result.h"
#include "netdebug/protocol/messages.h"

#include <deque>
#include <unordered_map>

namespace seedscope {

using protocol::EntityKey;

/// What holds for an entity from one frame to the next. Rows share it until it changes.
struct Traits {
    protocol::Id id;
    std::string kind;
    protocol::Mode mode = protocol::Mode::Interpolated;
    std::vector<protocol::Shape> shapes;
    protocol::Props props;

    friend bool operator==(const Traits&, const Traits&) = default;
};

using TraitsPointer = std::shared_ptr<const Traits>;

/// A run of frames in columns, with a row for each entity of each frame. It needs no other chunk.
struct Chunk {
    enum class Origin : std::uint8_t {
        Sent,
        Teleported,
        Held, ///< Left out of a partial frame, and so carried over from the frame before.
    };

    std::vector<EntityKey> keys;
    std::vector<Vec3> positions;
    std::vector<Origin> origins;
    std::vector<std::uint32_t> traitIndices;
    /// These two end at the last row that has a value, so a game that sends none pays nothing.
    std::vector<std::optional<Vec3>> velocities;
    std::vector<std::optional<double>> rotations;

    std::vector<TraitsPointer> traits;
    std::size_t traitBytes = 0;
    std::size_t frames = 0;

    [[nodiscard]] std::size_t bytes() const;
};

/// Every entity at one moment, in the order of their keys. It keeps its chunk in memory.
struct StoredFrame {
    double t = 0;
    std::optional<std::int64_t> tick;
    bool afterBreak = false; ///< Nothing is known of the time since the frame before.
    std::shared_ptr<const Chunk> chunk;
    std::size_t first = 0;
    std::size_t size = 0;

    [[nodiscard]] EntityKey key(std::size_t row) const { return chunk->keys[first + row]; }
    [[nodiscard]] const Vec3& position(std::size_t row) const {
        return chunk->positions[first + row];
    }
    [[nodiscard]] Chunk::Origin origin(std::size_t row) const {
        return chunk->origins[first + row];
    }
    [[nodiscard]] const TraitsPointer& traits(std::size_t row) const {
        return chunk->traits[chunk->traitIndices[first + row]];
    }
    [[nodiscard]] std::optional<Vec3> velocity(std::size_t row) const;
    [[nodiscard]] std::optional<double> rotation(std::size_t row) const;

    /// The entity's row. Rows seldom move between frames, so `guess` saves most searches.
    [[nodiscard]] std::optional<std::size_t> find(EntityKey wanted, std::size_t guess = 0) const;
};

/// The entities at any time from one frame to the next.
struct Moment {
    StoredFrame before;
    StoredFrame after;
    double share = 0;

    /// Of a row of `before`. An entity that is about to jump or to go stays where it is.
    [[nodiscard]] Vec3 position(std::size_t row) const;
    [[nodiscard]] std::optional<Vec3> positionOf(EntityKey key, std::size_t guess = 0) const;
};

/// The frames of one peer in one space, each stored whole, oldest first.
class FrameStore {
public:
    static constexpr std::size_t mostEntities = 200'000;

    FrameStore() = default;
    FrameStore(const FrameStore&) = delete;
    FrameStore& operator=(const FrameStore&) = delete;

    Result<void> append(double t, const protocol::Frame& frame);

    /// Says that frames are missing before the next one.
    void markBreak() { broken_ = true; }

    void dropOldestChunk();

    [[nodiscard]] std::size_t size() const { return frames_.size(); }
    [[nodiscard]] StoredFrame frame(std::size_t index) const { return frames_[index]; }
    /// Unlike `frame`, this never has to unpack a chunk.
    [[nodiscard]] double timeOf(std::size_t index) const { return frames_[index].t; }
    [[nodiscard]] bool empty() const { return frames_.empty(); }
    [[nodiscard]] double firstTime() const { return frames_.front().t; }
    [[nodiscard]] double lastTime() const { return frames_.back().t; }
    [[nodiscard]] bool hasDepth() const { return hasDepth_; }
    [[nodiscard]] std::size_t bytes() const;

    /// How many frames are at or before `t`.
    [[nodiscard]] std::size_t countUntil(double t) const;

    /// Nothing before the first frame, after the last, or within a break.
    [[nodiscard]] std::optional<Moment> at(double t) const;

private:
    const std::shared_ptr<Chunk>& chunkFor(double t);
    std::uint32_t carryTraits(const StoredFrame& previous, std::size_t row);
    std::uint32_t addTraits(TraitsPointer traits);
    void addRow(const protocol::Entity& entity, std::uint32_t traitIndex);
    void addHeldRow(const StoredFrame& previous, std::size_t row);
    std::uint32_t traitsOfNewcomer(const protocol::Id& id);

    std::deque<std::shared_ptr<Chunk>> chunks_;
    std::deque<StoredFrame> frames_;
    std::size_t closedBytes_ = 0;
    /// An entity that comes back into view need not repeat its traits.
    std::unordered_map<EntityKey, TraitsPointer> departed_;
    std::size_t departedBytes_ = 0;
    bool broken_ = false;
    bool hasDepth_ = false;
};

} // namespace seedscope

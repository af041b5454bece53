#pragma once

#include "netdebug/protocol/messages.h"

namespace seedscope {

using protocol::EntityKey;

/// What holds for an entity from one frame to the next. Rows share it until it changes.
struct Traits {
    protocol::Id id;
    std::string kind;
    protocol::Mode mode = protocol::Mode::Interpolated;
    std::vector<protocol::Shape> shapes;
    protocol::Props props;

    [[nodiscard]] std::size_t bytes() const;

    friend bool operator==(const Traits&, const Traits&) = default;
};

using TraitsPointer = std::shared_ptr<const Traits>;

/// `traits` itself if the changes change nothing.
TraitsPointer changed(const TraitsPointer& traits, const protocol::TraitChanges& changes);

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

    struct Frame {
        std::size_t first = 0;
        std::size_t size = 0;
        std::optional<std::int64_t> tick;
    };
    std::vector<Frame> frames;

    void reserve(std::size_t rows);
    std::uint32_t addTraits(TraitsPointer added);

    void addRow(EntityKey key, const Vec3& position, const std::optional<Vec3>& velocity,
                const std::optional<double>& rotation, Origin origin, std::uint32_t traitIndex) {
        if (velocity) {
            velocities.resize(keys.size());
            velocities.push_back(velocity);
        }
        if (rotation) {
            rotations.resize(keys.size());
            rotations.push_back(rotation);
        }
        keys.push_back(key);
        positions.push_back(position);
        origins.push_back(origin);
        traitIndices.push_back(traitIndex);
    }

    /// Of the rows added since the last frame.
    void endFrame(std::optional<std::int64_t> tick);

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

} // namespace seedscope

#pragma once

#include "netdebug/protocol/messages.h"

namespace seedscope {

enum class Facing { Top, Front, Side };

/// Lays a game's axes on the screen's, y down.
struct Projection {
    struct Axis {
        double Vec3::* part;
        double sign; ///< 1 if it runs right or down the screen, else -1.
        char name;
    };

    protocol::Up up = protocol::Up::MinusY;
    bool hasDepth = false;
    std::optional<Facing> chosen; ///< With none, and in a flat game, the level is seen.

    [[nodiscard]] Point operator()(const Vec3& place) const;

    /// The width and height on screen of something of that size.
    [[nodiscard]] Point extent(const Vec3& size) const;

    /// Across the screen, then down it.
    [[nodiscard]] const std::array<Axis, 2>& axes() const;

    [[nodiscard]] Facing facing() const;
    [[nodiscard]] bool seesLevel() const { return facing() == Projection{up, hasDepth}.facing(); }

    /// Whether the second axis runs up the screen.
    [[nodiscard]] bool flipsRows() const { return axes()[1].sign < 0; }

    friend bool operator==(const Projection&, const Projection&) = default;
};

} // namespace seedscope

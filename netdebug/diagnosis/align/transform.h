#pragma once

#include "netdebug/diagnosis/numbers.h"

#include <array>
#include <cstdint>
#include <optional>

namespace seedscope {

/// How a client's coordinates follow from the server's, axis by axis.
struct Transform {
    struct Axis {
        int source = 0; ///< The server's axis.
        double scale = 1;
        double offset = 0;
    };

    std::array<Axis, 3> axes{{{0}, {1}, {2}}};

    bool onlyMoves = false; ///< No axis is scaled, flipped or swapped.

    /// A client's position in the server's coordinates.
    [[nodiscard]] Vec3 undo(const Vec3& shown) const;

    /// The size of the scale that is furthest from 1.
    [[nodiscard]] double scale() const;
    [[nodiscard]] bool mirrors() const;
    [[nodiscard]] bool swapsAxes() const;
};

struct Match {
    std::uint64_t entity = 0;
    Vec3 truth;
    Vec3 shown;
};

/// The share of the matches that the transform brings within `near` of each other.
double shareInPlace(const std::vector<Match>& matches, const Transform& transform, double near);

/// The flip, scale, swap or shift of axes that best explains the matches, if it leaves far less
/// error than none. A few wrong entities do not move it.
std::optional<Transform> fitTransform(const std::vector<Match>& matches);

} // namespace seedscope

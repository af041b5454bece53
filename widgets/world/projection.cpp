#include "widgets/world/projection.h"

namespace seedscope {

using protocol::Up;

namespace {

constexpr Projection::Axis x{&Vec3::x, 1, 'x'};
constexpr Projection::Axis y{&Vec3::y, 1, 'y'};
constexpr Projection::Axis z{&Vec3::z, 1, 'z'};
constexpr Projection::Axis yUp{&Vec3::y, -1, 'y'};
constexpr Projection::Axis zUp{&Vec3::z, -1, 'z'};

/// By `Up`, then by `Facing`. None of these mirrors a right-handed world.
constexpr std::array<Projection::Axis, 2> views[3][3] = {
    {{x, zUp}, {x, y}, {z, y}},
    {{x, z}, {x, yUp}, {z, yUp}},
    {{x, yUp}, {x, zUp}, {y, zUp}},
};

} // namespace

Facing Projection::facing() const {
    if (hasDepth && chosen) {
        return *chosen;
    }
    return up == Up::Z || (up == Up::Y && hasDepth) ? Facing::Top : Facing::Front;
}

const std::array<Projection::Axis, 2>& Projection::axes() const {
    return views[static_cast<int>(up)][static_cast<int>(facing())];
}

Point Projection::operator()(const Vec3& place) const {
    const auto& [across, down] = axes();
    return {place.*across.part * across.sign, place.*down.part * down.sign};
}

Point Projection::extent(const Vec3& size) const {
    // A box of two numbers that stands in a world with depth is as deep as it is wide.
    const Point seen = (*this)({size.x, size.y, size.z != 0 ? size.z : size.x});
    return {std::abs(seen.x), std::abs(seen.y)};
}

} // namespace seedscope

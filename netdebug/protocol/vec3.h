#pragma once

#include <cmath>

namespace seedscope {

/// A place or a direction in a game's own units and axes. A flat game leaves `z` at 0.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    friend bool operator==(const Vec3&, const Vec3&) = default;
    friend Vec3 operator+(const Vec3& a, const Vec3& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend Vec3 operator-(const Vec3& a, const Vec3& b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend Vec3 operator*(const Vec3& a, double by) { return {a.x * by, a.y * by, a.z * by}; }
};

inline double distance(const Vec3& a, const Vec3& b) {
    const Vec3 apart = a - b;
    return std::sqrt(apart.x * apart.x + apart.y * apart.y + apart.z * apart.z);
}

inline Vec3 mix(const Vec3& from, const Vec3& to, double share) {
    return from + (to - from) * share;
}

} // namespace seedscope

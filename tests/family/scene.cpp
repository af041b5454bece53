#include "tests/family/scene.h"

#include <algorithm>
#include <numbers>

namespace seedscope::family {

Vec3 Physics::advance(int tick, const Vec3& from) const {
    Vec3 to = from + walk[tick] + push[tick];
    for (const Wall& wall : walls) {
        if (tick >= wall.from && tick < wall.to && dot(from - wall.point, wall.inward) < 1) {
            to = to - wall.inward * std::max(0.0, dot(to - wall.point, wall.inward));
        }
    }
    return to;
}

void Actor::move() {
    path.resize(physics.walk.size());
    for (int tick = 0; tick + 1 < std::ssize(path); ++tick) {
        path[tick + 1] = physics.advance(tick, path[tick]) + surprise[tick];
    }
}

double Scene::tickAt(double stamp) const {
    const auto after = std::ranges::upper_bound(ticks, stamp, {}, &Tick::stamp) - ticks.begin();
    const int tick = std::clamp(static_cast<int>(after) - 1, 0, lastTick() - 1);
    return tick + std::clamp((stamp - ticks[tick].stamp) / style.dt(), 0.0, 0.999);
}

bool Scene::nearBreak(const Span& span) const {
    constexpr double margin = 0.8;
    return std::ranges::any_of(breaks, [&](const Span& other) {
        return span.from < other.to + margin && span.to > other.from - margin;
    });
}

std::optional<Span> Scene::reserve(Random& random, const Span& within, double seconds) {
    for (int attempt = 0; attempt < 10; ++attempt) {
        const double from = random.uniform(within.from, within.to - seconds);
        if (const Span span{from, from + seconds}; seconds < within.length() && !nearBreak(span)) {
            return breaks.emplace_back(span);
        }
    }
    return std::nullopt;
}

void Scene::halt(const Span& span, bool catchesUp) {
    double free = span.to;
    for (Tick& tick : ticks) {
        if (tick.ran < span.from) {
            continue;
        }
        if (catchesUp) {
            tick.ran = std::max(tick.ran, free);
            free = tick.ran + style.dt() / 20;
        } else {
            tick.ran += span.length();
            tick.stamp += span.length();
        }
    }
}

double logUniform(Random& random, double from, double to) {
    return from * std::pow(to / from, random.unit());
}

Vec3 anyHeading(Random& random) {
    return turned({1, 0, 0}, random.uniform(0, 2 * std::numbers::pi));
}

Vec3 turned(const Vec3& v, double radians) {
    const double cosine = std::cos(radians);
    const double sine = std::sin(radians);
    return {v.x * cosine - v.y * sine, v.x * sine + v.y * cosine, v.z};
}

void knock(Physics& physics, int tick, int ticks, const Vec3& by, bool stuns) {
    const auto left = [&](int step) {
        return std::pow(1 - static_cast<double>(step) / ticks, 2.5);
    };
    for (int step = 0; step < ticks && tick + step < std::ssize(physics.push); ++step) {
        physics.push[tick + step] = physics.push[tick + step] + by * (left(step) - left(step + 1));
        if (stuns) {
            physics.walk[tick + step] = {};
        }
    }
}

void teleport(Actor& actor, int tick, const Vec3& by) {
    actor.physics.push[tick] = by;
    std::for_each(actor.leaps.begin() + tick + 1, actor.leaps.end(), [](int& count) { ++count; });
}

std::optional<Wall> wallAhead(const Actor& actor, int tick, int ticks, double slant) {
    const Vec3 step{actor.physics.walk[tick].x, actor.physics.walk[tick].y, 0};
    if (length(step) < 1e-3) {
        return std::nullopt;
    }
    return Wall{actor.path[tick], turned(step * (1 / length(step)), slant), tick, tick + ticks};
}

} // namespace seedscope::family

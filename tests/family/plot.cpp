#include "tests/family/plot.h"

#include "tests/family/view.h"

#include <algorithm>
#include <numeric>

namespace seedscope::family {
namespace {

/// A distance shows clearly from this many bodies on, if it is well above the healthy error too.
constexpr double leastVisible = 0.3;

bool lasts(const Actor& actor) {
    return actor.born == 0 && actor.died == never && !actor.phantom;
}

double corrected(const View& view) {
    return std::accumulate(
        view.corrections.begin(), view.corrections.end(), 0.0,
        [](double sum, const Correction& each) { return sum + distance(each.from, each.to); });
}

double noiseOf(const Actor& actor, const View& view) {
    std::vector<double> errors{0};
    for (std::size_t frame = 0; frame < view.frames.size(); ++frame) {
        if (const int tick = static_cast<int>(view.ticks[frame]); view.frames[frame].present) {
            const Vec3 truth =
                mix(actor.path[tick], actor.path[tick + 1], view.ticks[frame] - tick);
            errors.push_back(distance(view.frames[frame].p, truth));
        }
    }
    const auto worst = errors.begin() + std::ssize(errors) * 95 / 100;
    std::ranges::nth_element(errors, worst);
    return *worst;
}

} // namespace

Actors Plot::one(Role role) {
    Actors fit;
    for (int index = 0; index < std::ssize(scene.actors); ++index) {
        const Actor& each = actor(index);
        const bool stranger = each.role == Role::Player && index != client.player;
        if ((stranger ? Role::Creature : each.role) == role && each.space == client.space &&
            lasts(each) && each.leaps.back() == 0 && !taken_[index]) {
            fit.push_back(index);
        }
    }
    if (fit.empty()) {
        return {};
    }
    const int index = pick(random, fit);
    client.relevant[index].assign(scene.ticks.size(), true);
    return take({index}) ? Actors{index} : Actors{};
}

Actors Plot::oneOrKind() {
    Actors actors = one();
    if (actors.empty() || actor(actors[0]).role == Role::Player || !random.chance(0.35)) {
        return actors;
    }
    Actors kin;
    for (int index = 0; index < std::ssize(scene.actors); ++index) {
        if (index != actors[0] && actor(index).space == client.space &&
            actor(index).kind == actor(actors[0]).kind) {
            kin.push_back(index);
        }
    }
    if (take(kin)) {
        actors.insert(actors.end(), kin.begin(), kin.end());
    }
    return actors;
}

Actors Plot::predicted() {
    return client.predicts && take({client.player}) ? Actors{client.player} : Actors{};
}

/// Some creature has to stay healthy, or nothing would tell the client's true lag.
bool Plot::take(const Actors& actors) {
    std::vector<bool> taken = taken_;
    for (const int index : actors) {
        if (taken[index]) {
            return false;
        }
        taken[index] = true;
    }
    for (std::size_t index = 0; index < taken.size(); ++index) {
        const Actor& each = scene.actors[index];
        if (!taken[index] && each.role == Role::Creature && lasts(each) &&
            std::ranges::count(client.relevant[index], false) == 0) {
            taken_ = taken;
            return true;
        }
    }
    return false;
}

Physics& Plot::physics(int index) {
    if (!replica(index).physics) {
        // A copy that is out of place would meet the agreed walls wrongly: a second fault.
        actor(index).physics.walls.clear();
        actor(index).move();
        replica(index).physics = actor(index).physics;
    }
    return *replica(index).physics;
}

void Plot::resyncEvery(int index, double seconds) {
    for (int tick = 0; tick < scene.lastTick(); tick += style.ticksIn(seconds)) {
        replica(index).resyncs.push_back(tick);
    }
}

std::vector<Stop> Plot::stops(int index) const {
    const Actor& each = scene.actors[index];
    const auto rests = [&](int tick) { return each.path[tick + 1] == each.path[tick]; };
    std::vector<Stop> stops;
    for (int tick = 1; tick < scene.lastTick(); ++tick) {
        Stop stop{tick, tick, each.physics.walk[tick - 1]};
        while (stop.to < scene.lastTick() && rests(stop.to) &&
               each.physics.walk[stop.to] == Vec3{}) {
            ++stop.to;
        }
        stop.step.z = 0;
        if (stop.to - tick >= style.ticksIn(0.3) && length(stop.step) > 0.5 * style.dt()) {
            stops.push_back(stop);
        }
        tick = stop.to;
    }
    return stops;
}

Span Plot::shown() const {
    return {client.moments.front().playback, client.moments.back().playback};
}

int Plot::tickBetween(double from, double to) {
    return static_cast<int>(
        scene.tickAt(shown().from + shown().length() * random.uniform(from, to)));
}

Effect Plot::effect(int index) const {
    const View healthy = watch(scene, client, index, {});
    const View faulty = watch(scene, client, index, client.replicas[index]);
    Effect effect{.span = {1e9, 0},
                  .noise = noiseOf(scene.actors[index], healthy),
                  .corrected = corrected(faulty) - corrected(healthy)};
    const double visible = std::max(leastVisible, 2.5 * effect.noise);
    for (std::size_t frame = 1; frame < client.moments.size(); ++frame) {
        const Shown& right = healthy.frames[frame];
        const Shown& wrong = faulty.frames[frame];
        const Moment& moment = client.moments[frame];
        const double elapsed = moment.time - client.moments[frame - 1].time;
        const double time = scene.ticks[static_cast<int>(faulty.ticks[frame])].ran;
        const bool differs = right.present != wrong.present || right.look != wrong.look;
        effect.last = right.present && wrong.present ? distance(right.p, wrong.p) : 0;
        effect.largest = std::max(effect.largest, effect.last);
        effect.seconds += differs ? elapsed : 0;
        if (differs || effect.last > 0.02 + style.quantum * 2) {
            effect.span = {std::min(effect.span.from, time), time};
        }
        if ((differs || effect.last > visible) && !scene.nearBreak({time, moment.time})) {
            effect.witnessed += elapsed;
        }
    }
    return effect;
}

bool Plot::report(const Actors& actors, Measure measure, double leastSeconds) {
    if (actors.empty()) {
        return false;
    }
    const Effect first = effect(actors[0]);
    // Corrections keep a predicted entity near its place, and are then the evidence themselves.
    const bool pulledBack =
        first.corrected > 1.5 + 10 * client.tolerance && first.span.length() > 0;
    if (first.witnessed < leastSeconds && !pulledBack) {
        return false;
    }
    Span span = first.span;
    for (const int index : actors) {
        const Effect each = index == actors[0] ? first : effect(index);
        if (each.span.length() < 0) {
            continue;
        }
        fault.entities.push_back(actor(index).id);
        span = {std::min(span.from, each.span.from), std::max(span.to, each.span.to)};
        if (measure != Measure::Given) {
            const double far = (measure == Measure::Last ? each.last : each.largest) * style.unit;
            fault.value =
                std::max(fault.value.value_or(0), measure == Measure::Seconds ? each.seconds : far);
        }
    }
    return report(span);
}

bool Plot::report(const Span& span) {
    fault.from = scene.server.clock(span.from);
    fault.to = scene.server.clock(span.to);
    return true;
}

double anyRatio(Random& random, double least, double most) {
    const double ratio = 1 + logUniform(random, least - 1, most - 1);
    return random.chance(0.5) ? ratio : 1 / ratio;
}

double timeBetween(Plot& plot, double from, double to) {
    return plot.scene.ticks[plot.tickBetween(from, to)].stamp;
}

bool clearOfBreaks(const Plot& plot, int from, int to) {
    return !plot.scene.nearBreak({plot.scene.ticks[from].ran, plot.scene.ticks[to].ran});
}

bool underWay(Plot& plot, int index, int tick, double seconds) {
    const Physics& physics = plot.actor(index).physics;
    const int end = tick + plot.style.ticksIn(seconds);
    const Vec3 way{physics.walk[tick].x, physics.walk[tick].y, 0};
    for (int each = std::max(0, tick - plot.style.ticksIn(0.2)); each < end; ++each) {
        if (each >= plot.scene.lastTick() || physics.push[each] != Vec3{} ||
            dot(physics.walk[each], way) <= 1.2 * plot.style.dt() * length(way)) {
            return false;
        }
    }
    return true;
}

void standStill(Actor& actor, int from, int to) {
    for (std::vector<Vec3>* steps : {&actor.physics.walk, &actor.physics.push, &actor.surprise}) {
        std::fill(steps->begin() + from, steps->begin() + to, Vec3{});
    }
    actor.move();
}

void glideBack(Plot& plot, int index, int tick) {
    const Actor& actor = plot.actor(index);
    Physics& own = plot.physics(index);
    const int ticks = std::max(1, plot.style.ticksIn(0.15));
    const int end = std::min(tick + ticks, plot.scene.lastTick());
    Vec3 p = actor.path[0];
    for (int each = 0; each < end; ++each) {
        p = own.advance(each, p) + actor.surprise[each];
    }
    for (int each = tick; each < end; ++each) {
        own.push[each] = own.push[each] + (actor.path[end] - p) * (1.0 / (end - tick));
    }
}

} // namespace seedscope::family

#include "tests/family/repertoire.h"

#include <algorithm>
#include <numbers>

namespace seedscope::family {
namespace {

using std::numbers::pi;

/// A client that runs out of snapshots for longer has a fault, and none is planted in the link.
constexpr double longestUnderrun = 0.13;

Link lan(Random& random) {
    const double delay = random.uniform(0.0005, 0.005);
    return {"lan", delay, delay, 0.0005};
}

Link broadband(Random& random) {
    const double delay = random.uniform(0.01, 0.07);
    return {"broadband", delay, delay, random.uniform(0.001, 0.006), random.uniform(0, 0.02)};
}

Link wifi(Random& random) {
    const double delay = random.uniform(0.02, 0.08);
    return {"wifi", delay, delay, random.uniform(0.005, 0.02), random.uniform(0.01, 0.05), 0.55};
}

Link overseas(Random& random) {
    const double delay = random.uniform(0.08, 0.15);
    return {"overseas", delay, delay, random.uniform(0.002, 0.012), random.uniform(0, 0.06), 0.2};
}

Link webSocket(Random& random) {
    const double delay = random.uniform(0.015, 0.06);
    return {"tcp", delay, delay, random.uniform(0.001, 0.008), random.uniform(0.003, 0.02),
            0,     true};
}

Link cellular(Random& random) {
    const double delay = random.uniform(0.025, 0.06);
    const double period = random.uniform(2, 7);
    const double height = random.uniform(0.02, 0.06);
    return {"cellular",
            delay,
            delay * random.uniform(1.3, 2),
            random.uniform(0.008, 0.025),
            random.uniform(0, 0.03),
            0.4,
            false,
            [=](double time) { return height * std::pow(std::sin(pi * time / period), 8); }};
}

Link satellite(Random& random) {
    const double delay = random.uniform(0.2, 0.32);
    return {"satellite", delay, delay, random.uniform(0.003, 0.015), random.uniform(0.02, 0.1),
            0.3};
}

/// A delay that falls or rises through `height` about its mean, again and again.
auto sawtooth(double period, double height) {
    return [=](double time) { return height * std::remainder(time / period, 1); };
}

/// A radio that sleeps, and hands over all that has come whenever it wakes.
Link dozing(Random& random) {
    const double period = random.uniform(0.03, 0.07);
    const double delay = random.uniform(0.01, 0.04);
    return {.name = "dozing",
            .down = delay + period / 2,
            .up = delay,
            .jitter = 0.001,
            .swell = sawtooth(period, -period)};
}

/// A download on the same line fills the router's queue until it overflows.
Link crowded(Random& random) {
    const double delay = random.uniform(0.04, 0.08);
    return {.name = "crowded",
            .down = delay,
            .up = delay / 2,
            .jitter = 0.003,
            .loss = 0.01,
            .swell = sawtooth(random.uniform(1, 2.5), random.uniform(0.02, 0.045))};
}

/// The route changes every few seconds, and the delay with it.
Link rerouted(Random& random) {
    const double delay = random.uniform(0.03, 0.06);
    const double period = random.uniform(2, 5);
    return {
        .name = "rerouted",
        .down = delay,
        .up = delay,
        .jitter = 0.004,
        .loss = 0.015,
        .burst = 0.6,
        .swell = [=](double time) { return 0.015 * std::sin(2.4 * std::floor(time / period)); }};
}

/// Snapshots go the long way through a relay, and inputs the short way.
Link relayed(Random& random) {
    return {"relayed", random.uniform(0.08, 0.18), random.uniform(0.015, 0.04), 0.005, 0.01};
}

/// At the edge of a radio's range, where single packets go missing all the time.
Link faint(Random& random) {
    const double delay = random.uniform(0.005, 0.03);
    return {"faint", delay, delay, 0.004, random.uniform(0.12, 0.25)};
}

/// The radio leaves its channel now and then to look for others, and packets wait for it.
Link scanning(Random& random) {
    const double delay = random.uniform(0.01, 0.05);
    const double period = random.uniform(1.5, 4);
    const double away = random.uniform(0.06, 0.11);
    return {
        .name = "scanning", .down = delay, .up = delay, .jitter = 0.002, .swell = [=](double time) {
            return std::max(0.0, away - std::fmod(time, period));
        }};
}

/// Packets are spread over two paths of unequal length.
Link bonded(Random& random) {
    const double delay = random.uniform(0.04, 0.09);
    const double half = random.uniform(0.008, 0.02);
    return {.name = "bonded",
            .down = delay,
            .up = delay,
            .jitter = 0.001,
            .loss = 0.005,
            .swell = [=](double time) { return std::copysign(half, std::sin(7919 * time)); }};
}

/// A tunnel across an ocean, which loses nothing and takes long to make a loss good.
Link tunnelled(Random& random) {
    const double delay = random.uniform(0.09, 0.16);
    return {"tunnelled", delay, delay, 0.003, random.uniform(0.002, 0.01), 0, true};
}

void deliver(const Scene& scene, Client& client) {
    const Link& link = client.link;
    const double interval = scene.style.interval();
    // How long after the stamp of one snapshot the next must be in.
    const double patience =
        link.down + longestUnderrun + (client.technique.buffered ? client.delay : interval / 2);
    Random random(client.seed, "link");
    client.snapshots = {{0, link.down}};
    int lost = 0;
    for (int tick = scene.style.ticksPerSnapshot; tick <= scene.lastTick();
         tick += scene.style.ticksPerSnapshot) {
        const Snapshot last = client.snapshots.back();
        const double soonest = scene.ticks[tick].ran + link.down;
        const double deadline = std::max(soonest, scene.ticks[last.tick].stamp + patience);
        double arrives = soonest - link.jitter * std::log(1 - random.unit());
        arrives += link.swell ? link.swell(soonest) : 0;
        if (random.chance(lost > 0 ? std::max(link.burst, link.loss) : link.loss)) {
            if (link.resends) {
                arrives += link.down + link.up + interval;
            } else if (soonest + interval < deadline) {
                ++lost;
                continue;
            }
        }
        client.snapshots.push_back(
            {tick, std::max(last.arrives, std::min(arrives, deadline)), std::exchange(lost, 0)});
    }
}

void cue(const Scene& scene, Client& client) {
    const auto& snapshots = client.snapshots;
    const auto lastBy = [&](double time) {
        const auto after = std::ranges::upper_bound(snapshots, time, {}, &Snapshot::arrives);
        return std::max(0, static_cast<int>(after - snapshots.begin()) - 1);
    };
    int base = 0;
    for (Moment& moment : client.moments) {
        moment.playback = moment.now - client.lag() - moment.backlog;
        moment.tick = scene.tickAt(moment.playback);
        moment.acked = lastBy(moment.now);
        moment.newest = std::max(base, lastBy(moment.now - std::max(0.0, moment.backlog)));
        while (base < moment.newest && snapshots[base + 1].tick <= moment.tick) {
            ++base;
        }
        moment.base = base;
    }
    std::erase_if(client.moments, [](const Moment& moment) { return moment.playback < 0.1; });
}

} // namespace

void addLinks(Repertoire& repertoire) {
    repertoire.links = {lan,       broadband, broadband, wifi,      overseas, webSocket,
                        webSocket, cellular,  cellular,  satellite, dozing,   crowded,
                        rerouted,  relayed,   faint,     scanning,  bonded,   tunnelled};
}

void connect(Scene& scene) {
    for (Client& client : scene.clients) {
        connect(scene, client);
    }
}

void connect(const Scene& scene, Client& client) {
    deliver(scene, client);
    cue(scene, client);
}

} // namespace seedscope::family

#include "tests/family/repertoire.h"

#include <algorithm>

namespace seedscope::family {
namespace {

Style makeStyle(Random& random, const Repertoire& repertoire, int leastClients) {
    Style style;
    const Span units = pick(random, repertoire.units);
    style.unit = logUniform(random, units.from, units.to);
    const double far = style.unit * oneOf(random, {0, 30, 30, 3000});
    style.origin = {far * random.uniform(-1, 1), far * random.uniform(-1, 1), 0};
    const double finest = style.unit * oneOf(random, {0.04, 0.01, 0.002, 0.0002});
    style.decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(finest))));
    style.axes = oneOf(random, {Axes::Flat, Axes::Flat, Axes::Flat, Axes::UpY, Axes::UpZ});
    style.ids = oneOf(random, {Ids::Integers, Ids::Digits, Ids::Words});
    style.tickRate = pick(random, repertoire.tickRates);
    const int snapshotRate = oneOf(random, {5, 10, 10, 15, 20, 20, 30, 30, 64});
    style.ticksPerSnapshot = std::max(1, style.tickRate / snapshotRate);
    style.quantum = oneOf(random, {0.0, 0.0, 1.0 / 256, 1.0 / 64, 1.0 / 20});
    style.speed = logUniform(random, 1.8, 8);
    style.clients = std::max(leastClients, oneOf(random, {1, 1, 1, 2, 2, 3, 4}));
    style.spaces = random.chance(0.15) ? random.between(2, 3) : 1;
    style.entities = static_cast<int>(logUniform(random, 3, random.chance(0.3) ? 61 : 20));
    // Crowded games are short, so that every game is quick to make and to judge.
    const double longest = std::clamp(1200.0 / (style.entities * (style.clients + 1)), 13.0, 40.0);
    style.seconds = random.uniform(12, longest);
    style.ticks = random.chance(0.7);
    style.kinds = random.chance(0.85);
    style.shapes = random.chance(0.7);
    style.props = random.chance(0.7);
    style.headings = random.chance(0.25);
    style.interest = random.chance(0.25);
    return style;
}

Probe makeProbe(Random& random, const Repertoire& repertoire, std::string name) {
    return {.name = std::move(name),
            .origin = random.chance(0.3) ? 0 : logUniform(random, 1, 200000),
            .velocities = random.chance(0.4),
            .repeats = random.chance(0.08),
            .partial = pick(random, repertoire.partials),
            .reconnects = random.chance(0.3)};
}

void addTicks(Random& random, Scene& scene) {
    const Style& style = scene.style;
    const double jitter = std::min(0.004, style.dt() * oneOf(random, {0.0, 0.03, 0.1, 0.25}));
    for (int tick = 0; tick <= style.ticksIn(style.seconds); ++tick) {
        const double stamp = tick * style.dt();
        scene.ticks.push_back({stamp, stamp + (tick > 0 ? random.uniform(-jitter, jitter) : 0)});
    }
    if (random.chance(0.2)) {
        const double from = random.uniform(1, style.seconds - 1);
        scene.halt({from, from + random.uniform(0.02, 0.07)}, true);
    }
}

void addMoments(Random& random, const Style& style, Client& client) {
    constexpr double longestHitch = 0.19;
    const double joins = random.chance(style.spaces > 1 ? 0.6 : 0.2)
                             ? random.uniform(2, style.seconds * 0.35)
                             : random.uniform(0.8, 1.2);
    const double leaves = style.seconds - random.uniform(0.5, 1);
    const double unevenness = oneOf(random, {0.01, 0.1, 0.2, 0.4});
    const double hitches = oneOf(random, {0.0, 0.0, 0.1, 0.4}) / client.fps;
    for (double time = joins; time < leaves;) {
        client.moments.push_back({time, time});
        time += random.chance(hitches) ? random.uniform(0.05, longestHitch)
                                       : (1 + unevenness * random.uniform(-1, 1)) / client.fps;
    }
}

Client makeClient(Random& random, const Repertoire& repertoire, const Style& style, int number) {
    Client client{.probe = makeProbe(random, repertoire, "p" + std::to_string(number))};
    client.probe.skew = random.uniform(-300e-6, 300e-6);
    if (const double draw = random.unit(); draw < 0.65) {
        client.probe.epochError = random.uniform(-0.004, 0.004);
    } else if (draw < 0.82) {
        const double size = logUniform(random, 2, 90);
        client.probe.epochError = size * oneOf(random, {-1, 1});
    }
    client.seed = random.next();
    client.space = random.below(style.spaces);
    client.fps = pick(random, repertoire.frameRates);
    client.link = pick(random, repertoire.links)(random);
    do {
        client.technique = pick(random, repertoire.techniques);
    } while (style.interval() > client.technique.longestInterval);
    client.delay =
        client.technique.buffered
            ? std::max(0.04, style.interval() * random.uniform(1.1, 2) + random.uniform(0, 0.05))
            : style.interval() / 2 + random.uniform(0.04, 0.12);
    client.predicts = random.chance(0.9);
    client.tolerance = style.quantum + oneOf(random, {0.002, 0.02, 0.08});
    client.easing = random.chance(0.5) ? 0 : random.uniform(0.04, 0.15);
    client.betweenTicks = style.tickRate < 30 || random.chance(0.7);
    client.earlyLooks = random.chance(0.3);
    client.tellsDelay = random.chance(client.technique.buffered ? 0.75 : 0.3);
    client.tellsNet = random.chance(0.7);
    client.attacks = random.chance(0.4);
    addMoments(random, style, client);
    return client;
}

/// The server tells a client of what is near its player, and is slow to change its mind.
void addRelevance(Random& random, const Scene& scene, Client& client) {
    const double radius = random.uniform(15, 35);
    int kept = 0;
    for (const Actor& actor : scene.actors) {
        const bool here = actor.space == client.space;
        auto& relevant = client.relevant.emplace_back(scene.ticks.size(), here);
        if (!here || !scene.style.interest || actor.role == Role::Player || ++kept <= 2) {
            continue;
        }
        bool near = false;
        for (int tick = 0; tick <= scene.lastTick(); ++tick) {
            if (tick % (scene.style.ticksPerSnapshot * 3) == 0) {
                const Vec3 eye =
                    client.player < 0 ? Vec3{} : scene.actors[client.player].path[tick];
                near = distance(actor.path[tick], eye) < radius * (near ? 1.15 : 1);
            }
            relevant[tick] = near;
        }
    }
}

void addLevels(Random& random, Scene& scene) {
    const bool digests = random.chance(0.7);
    const auto level = [&](double from, const char* name) {
        return Level{from, std::to_string(random.next()), name,
                     digests ? std::to_string(random.next()) : ""};
    };
    scene.server.levels = {level(0, "harbour")};
    if (random.chance(0.3)) {
        scene.server.levels.push_back(
            level(scene.style.seconds * random.uniform(0.4, 0.7), "keep"));
    }
    for (Client& client : scene.clients) {
        client.probe.levels = scene.server.levels;
        for (Level& each : client.probe.levels) {
            each.from += client.lag();
        }
    }
}

void addBreaks(Random& random, Scene& scene) {
    const auto perhaps = [&](double share, double from, double longest) {
        if (!random.chance(share)) {
            return Span{};
        }
        const double seconds = random.uniform(0.3, longest);
        return scene.reserve(random, {from + 1, scene.style.seconds - 2}, seconds).value_or(Span{});
    };
    scene.server.gap = perhaps(0.12, 1, 1.2);
    for (Client& client : scene.clients) {
        const double joins = client.moments.front().time;
        client.probe.gap = perhaps(0.15, joins, 1.5);
        const Span away = client.probe.suspended = perhaps(0.15, joins, 3);
        std::erase_if(client.moments, [&](const Moment& each) { return away.holds(each.time); });
        if (client.player >= 0) {
            // Nobody steers a player whose game is in the background.
            Actor& player = scene.actors[client.player];
            for (int tick = scene.style.ticksIn(away.from); tick < scene.style.ticksIn(away.to);
                 ++tick) {
                player.physics.walk[tick].x = player.physics.walk[tick].y = 0;
            }
            player.born = joins > 2 ? scene.style.ticksIn(joins - 0.6) : 0;
            player.move();
        }
    }
}

} // namespace

Scene makeScene(Random& random, const Repertoire& repertoire, int leastClients) {
    Scene scene{.style = makeStyle(random, repertoire, leastClients)};
    scene.server = makeProbe(random, repertoire, "server");
    if (random.chance(0.9)) {
        scene.server.epochError = 0;
    }
    addTicks(random, scene);
    for (int number = 1; number <= scene.style.clients; ++number) {
        scene.clients.push_back(makeClient(random, repertoire, scene.style, number));
    }
    addActors(random, repertoire, scene);
    addBreaks(random, scene);
    for (Client& client : scene.clients) {
        client.predicts = client.predicts && client.player >= 0;
        client.replicas.resize(scene.actors.size());
        addRelevance(random, scene, client);
    }
    if (random.chance(0.4)) {
        addLevels(random, scene);
    }
    for (const auto quirk : repertoire.quirks) {
        quirk(random, scene);
    }
    connect(scene);
    return scene;
}

} // namespace seedscope::family

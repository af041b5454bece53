#include "tests/family/plot.h"

#include <algorithm>

namespace seedscope::family {

bool reportRewind(Plot& plot, double error) {
    plot.client.attacks = true;
    plot.fault.value = std::abs(error);
    const double least =
        std::max(0.06, plot.style.dt()) + (plot.client.technique.buffered ? 0 : 0.04);
    return plot.client.player >= 0 && std::abs(error) > least && plot.report(plot.shown());
}

namespace {

template <int Sign>
bool rewindBy(Plot& plot) {
    // Late, it forgets the client's buffer. Early, it counts the buffer or the whole lag twice.
    const double error =
        Sign * (Sign > 0 || plot.random.chance(0.5) ? plot.client.delay : plot.client.lag());
    plot.client.rewind = [error](double seen, double) { return seen + error; };
    return reportRewind(plot, error);
}

bool noRewind(Plot& plot) {
    plot.client.rewind = [](double, double judged) { return judged; };
    return reportRewind(plot, plot.client.lag() + plot.client.link.up + plot.style.dt() / 2);
}

/// The server keeps too short a history.
bool shortHistory(Plot& plot) {
    const double needed = plot.client.lag() + plot.client.link.up + plot.style.dt() / 2;
    const double kept = needed * plot.random.uniform(0.2, 0.6);
    plot.client.rewind = [kept](double, double judged) { return judged - kept; };
    return reportRewind(plot, needed - kept);
}

/// The server keeps few past states, and takes the one before the one that it should.
bool coarseHistory(Plot& plot) {
    const double spacing = plot.random.uniform(0.07, 0.15);
    plot.client.rewind = [=](double seen, double) {
        return spacing * (std::floor(seen / spacing) - 1);
    };
    return reportRewind(plot, 1.5 * spacing);
}

/// One bad ping in the middle of the game spoils the server's idea of the latency for good.
bool spoiltPing(Plot& plot) {
    const double from = timeBetween(plot, 0.25, 0.5);
    const double error = plot.random.uniform(0.1, 0.3);
    plot.client.rewind = [=](double seen, double) { return seen < from ? seen : seen - error; };
    return reportRewind(plot, error) && plot.report({from, plot.shown().to});
}

bool flip(Plot& plot) {
    const double height =
        plot.random.chance(0.5) ? 0 : 2 * plot.style.origin.y + 40 * plot.style.unit;
    const bool depth = plot.style.axes == Axes::UpY;
    plot.client.probe.transform = [=](const Vec3& p) {
        return depth ? Vec3{p.x, p.y, -p.z} : Vec3{p.x, height - p.y, p.z};
    };
    return plot.report(plot.shown());
}

bool scale(Plot& plot) {
    const double ratio = oneOf(plot.random, {0.5, 0.8, 1.1, 1.25, 2.0, 3.28, 16.0, 100.0});
    plot.client.probe.transform = [ratio](const Vec3& p) { return p * ratio; };
    plot.client.probe.shapeScale = ratio;
    plot.fault.value = ratio;
    return plot.report(plot.shown());
}

bool mirrored(Plot& plot) {
    const double width = 2 * plot.style.origin.x + plot.style.unit * plot.random.uniform(0, 60);
    plot.client.probe.transform = [width](const Vec3& p) { return Vec3{width - p.x, p.y, p.z}; };
    return plot.report(plot.shown());
}

/// From the world's units to a screen's: scaled, and upside down.
bool onScreen(Plot& plot) {
    const double ratio = logUniform(plot.random, 1.5, 64);
    plot.client.probe.transform = [ratio](const Vec3& p) { return Vec3{p.x, -p.y, p.z} * ratio; };
    plot.client.probe.shapeScale = ratio;
    plot.fault.value = ratio;
    return plot.report(plot.shown());
}

/// The middle of the playing field, in the game's units and axes.
Vec3 middle(const Style& style) {
    return style.axes == Axes::UpY ? Vec3{style.origin.x, 0, style.origin.y} : style.origin;
}

/// The camera's zoom gets into the positions.
bool zoomed(Plot& plot) {
    const double ratio = anyRatio(plot.random, 1.15, 3);
    const Vec3 centre = middle(plot.style) + Vec3{12 * plot.style.unit, 0, 0};
    plot.client.probe.transform = [=](const Vec3& p) { return centre + (p - centre) * ratio; };
    plot.client.probe.shapeScale = ratio;
    plot.fault.value = ratio;
    return plot.report(plot.shown());
}

/// The field is flipped end for end and side for side, as it is shown to the other team.
bool otherEnd(Plot& plot) {
    const Vec3 twice = middle(plot.style) * 2;
    const bool depth = plot.style.axes == Axes::UpY;
    plot.client.probe.transform = [=](const Vec3& p) {
        return depth ? Vec3{twice.x - p.x, p.y, twice.z - p.z}
                     : Vec3{twice.x - p.x, twice.y - p.y, p.z};
    };
    return plot.report(plot.shown());
}

/// Rows are taken for columns, which flips the field about its diagonal.
bool transposed(Plot& plot) {
    plot.client.probe.transform = [depth = plot.style.axes == Axes::UpY](Vec3 p) {
        std::swap(p.x, depth ? p.z : p.y);
        return p;
    };
    return plot.report(plot.shown());
}

/// Gives every peer the same level, if the game has none. Returns the client's first.
Level& firstLevel(Plot& plot) {
    if (plot.scene.server.levels.empty()) {
        plot.scene.server.levels = {
            {0, std::to_string(plot.random.next()), "harbour", std::to_string(plot.random.next())}};
        for (Client& client : plot.scene.clients) {
            client.probe.levels = plot.scene.server.levels;
        }
    }
    const auto& levels = plot.scene.server.levels;
    plot.report({plot.shown().from, levels.size() > 1 ? levels[1].from : plot.shown().to});
    return plot.client.probe.levels.front();
}

/// True if the client plays the first level for long enough to count.
bool playsFirstLevel(const Plot& plot) {
    return plot.fault.to - plot.fault.from > 3;
}

bool otherDigest(Plot& plot) {
    Level& level = firstLevel(plot);
    if (level.digest.empty()) {
        return false;
    }
    level.digest = std::to_string(plot.random.next());
    return playsFirstLevel(plot);
}

bool otherSeed(Plot& plot) {
    Level& level = firstLevel(plot);
    level.seed = std::to_string(plot.random.next());
    level.digest = level.digest.empty() ? "" : std::to_string(plot.random.next());
    return playsFirstLevel(plot);
}

/// The first level is the same, and the second is not.
bool secondLevel(Plot& plot) {
    std::vector<Level>& levels = plot.client.probe.levels;
    if (levels.size() < 2) {
        return false;
    }
    if (plot.random.chance(0.5) || levels[1].digest.empty()) {
        levels[1].name = "crypt";
    }
    levels[1].digest += levels[1].digest.empty() ? "" : "7";
    return plot.shown().to - levels[1].from > 3 && plot.report({levels[1].from, plot.shown().to});
}

/// Everyone else goes on to the next level.
bool leftBehind(Plot& plot) {
    Level next = firstLevel(plot);
    if (plot.scene.server.levels.size() > 1) {
        return false;
    }
    next = {timeBetween(plot, 0.4, 0.65), std::to_string(plot.random.next()), "mine",
            next.digest.empty() ? "" : std::to_string(plot.random.next())};
    plot.scene.server.levels.push_back(next);
    for (Client& client : plot.scene.clients) {
        if (&client != &plot.client) {
            client.probe.levels.push_back(next);
            client.probe.levels.back().from += client.lag();
        }
    }
    return plot.report({next.from, plot.shown().to});
}

/// The client builds its level again without seeding its generator again.
bool rebuilt(Plot& plot) {
    Level again = firstLevel(plot);
    if (again.digest.empty() || plot.scene.server.levels.size() > 1) {
        return false;
    }
    again.from = timeBetween(plot, 0.25, 0.6);
    again.digest = std::to_string(plot.random.next());
    plot.client.probe.levels.push_back(again);
    return plot.report({again.from, plot.shown().to});
}

/// The server read the client's clock once, badly, and its reading grows worse.
bool ageingClock(Plot& plot) {
    const double error = plot.random.uniform(0.15, 0.3);
    plot.client.rewind = [error, shown = plot.shown()](double seen, double) {
        return seen - error * (0.7 + 0.6 * (seen - shown.from) / shown.length());
    };
    return reportRewind(plot, error);
}

/// The client's engine has the other axis up, which flips the world about a diagonal.
bool otherAxisUp(Plot& plot) {
    plot.client.probe.transform = [](const Vec3& p) { return Vec3{p.x, p.z, p.y}; };
    return plot.style.axes != Axes::Flat && plot.report(plot.shown());
}

/// Hand-made maps go by their names alone, and the client is one behind in their rotation.
bool behindInRotation(Plot& plot) {
    const double change = timeBetween(plot, 0.35, 0.65);
    const auto rotation = [=](const char* first, const char* second, double late) {
        return std::vector<Level>{{.name = first}, {.from = change + late, .name = second}};
    };
    plot.scene.server.levels = rotation("depot", "canal", 0);
    for (Client& client : plot.scene.clients) {
        client.probe.levels = rotation("depot", "canal", client.lag());
    }
    plot.client.probe.levels = rotation("tower", "depot", plot.client.lag());
    return !plot.scene.nearBreak({change, change}) && plot.report(plot.shown());
}

} // namespace

void addPeerFaults(Repertoire& repertoire) {
    using enum Scope;
    repertoire.plantings.insert(repertoire.plantings.end(),
                                {{"rewind-error", "early", Client, rewindBy<-1>},
                                 {"rewind-error", "late", Client, rewindBy<1>},
                                 {"rewind-error", "no-rewind", Client, noRewind},
                                 {"rewind-error", "short-history", Client, shortHistory},
                                 {"rewind-error", "coarse-history", Client, coarseHistory},
                                 {"rewind-error", "spoilt-ping", Client, spoiltPing},
                                 {"rewind-error", "ageing-clock", Client, ageingClock},
                                 {"transform", "flip", Client, flip},
                                 {"transform", "scale", Client, scale},
                                 {"transform", "mirrored", Client, mirrored},
                                 {"transform", "on-screen", Client, onScreen},
                                 {"transform", "zoomed", Client, zoomed},
                                 {"transform", "other-end", Client, otherEnd},
                                 {"transform", "transposed", Client, transposed},
                                 {"transform", "other-axis-up", Client, otherAxisUp},
                                 {"world-mismatch", "digest", Client, otherDigest},
                                 {"world-mismatch", "seed", Client, otherSeed},
                                 {"world-mismatch", "second-level", Client, secondLevel},
                                 {"world-mismatch", "left-behind", Client, leftBehind},
                                 {"world-mismatch", "rebuilt", Client, rebuilt},
                                 {"world-mismatch", "rotation", Client, behindInRotation}});
}

} // namespace seedscope::family

#include "netdebug/sandbox/report.h"

#include "genlib/formats/link.h"
#include "netdebug/sandbox/game/movement.h"
#include "netdebug/sdk/seedscope_probe.h"

#include <numbers>

namespace seedscope::sandbox {
namespace {

probe::Vec toVec(Point point) {
    return {point.x, point.y};
}

std::vector<probe::Vec> toLine(std::span<const Point> points) {
    std::vector<probe::Vec> line(points.size());
    std::ranges::transform(points, line.begin(), toVec);
    return line;
}

std::vector<probe::Vec> ring(Point centre, double radius) {
    constexpr int sides = 32;
    std::vector<probe::Vec> line;
    for (int i = 0; i <= sides; ++i) {
        const double angle = 2 * std::numbers::pi * i / sides;
        line.push_back(toVec(centre + Point{std::cos(angle), std::sin(angle)} * radius));
    }
    return line;
}

probe::World worldOf(const std::string& space, const Level& level) {
    probe::World world{.level = space, .digest = level.digest, .tileSize = 1};
    const GridLayer& tiles = level.tiles;
    for (int y = 0; y < tiles.cells.height(); ++y) {
        std::string& row = world.rows.emplace_back();
        for (const std::uint8_t kind : std::span(tiles.cells.row(y), tiles.cells.width())) {
            row += tiles.legend[kind].symbol;
        }
    }
    for (const TileKind& kind : tiles.legend) {
        world.legend.push_back({kind.symbol, kind.name, kind.walkable});
    }
    return world;
}

void addEntities(probe::Frame frame, std::span<const EntityState> entities,
                 std::optional<EntityId> predicted = {}) {
    constexpr const char* activities[] = {"standing", "walking", "chasing"};
    for (const EntityState& entity : entities) {
        frame.entity(entity.id, toVec(entity.position))
            .kind(entity.kind == EntityKind::Player ? "player" : "monster")
            .predicted(entity.id == predicted)
            .box(bodySize, bodySize)
            .box(hurtSize, hurtSize, probe::ShapeRole::Hurt)
            .prop("state", activities[static_cast<int>(entity.activity)]);
    }
}

void drawMonsters(const probe::Moment& moment, const Space& space) {
    probe::Drawing paths;
    probe::Drawing ranges;
    for (const Monster& monster : space.monsters()) {
        const Point position = monster.state.position;
        // Only the ranges that a player is about to enter: all of them would hide the dungeon.
        const auto approaches = [&](const auto& player) {
            return distance(position, player.second.state.position) < 1.5 * aggroRange;
        };
        if (monster.prey) {
            const Player& prey = space.players().at(*monster.prey);
            paths.lines.push_back(toLine(prey.trail.line(position)));
            paths.lines.back().back() = toVec(prey.state.position);
        } else if (std::ranges::any_of(space.players(), approaches)) {
            ranges.lines.push_back(ring(position, aggroRange));
        }
    }
    moment.draw("monster paths", paths);
    moment.draw("aggro ranges", ranges);
}

probe::Net netOf(const Traffic& traffic, double now) {
    return {.bytesIn = traffic.in.perSecond(now), .bytesOut = traffic.out.perSecond(now)};
}

} // namespace

void reportWorlds(const probe::Probe& probe, const Server& server) {
    for (const auto& space : server.spaces()) {
        probe::World world = worldOf(space->name(), space->level());
        world.recipe = toLink(space->recipe());
        world.seed = space->recipe().seed;
        probe.at(server.tickTime(), space->name()).world(world);
    }
}

void reportTick(const probe::Probe& probe, const Server& server, FrameTiming timing) {
    const double t = server.tickTime();
    for (const auto& space : server.spaces()) {
        if (const probe::Moment moment = probe.at(t, space->name())) {
            addEntities(moment.frame(server.tick()), space->entities());
            drawMonsters(moment, *space);
            // These are the whole process's, and go to each space so that any one can be watched.
            moment.net(netOf(server.traffic(), t));
            moment.counters({{"frameTime", timing.interval},
                             {"tickMicroseconds", std::round(timing.work * 1e6)},
                             {"malformedPackets", server.traffic().malformed}});
        }
    }
}

void reportNews(const probe::Probe& probe, const Client& client, const ClientNews& news,
                double now) {
    if (news.left) {
        probe.at(now, *news.left).close();
    }
    const Client::Visit* visit = client.visit();
    if (visit == nullptr) {
        return;
    }
    const probe::Moment moment = probe.at(now, visit->welcome.space);
    if (news.joined) {
        moment.world(worldOf(visit->welcome.space, visit->level));
    }
    for (const Correction& correction : news.corrections) {
        moment.correction(visit->welcome.player, toVec(correction.from), toVec(correction.to),
                          correction.tick);
    }
    for (const Arrival arrival : news.snapshots) {
        probe::Net net = netOf(client.traffic(), now);
        net.rtt = arrival == Arrival::Lost ? std::nullopt : visit->roundTrip;
        net.loss = visit->loss.share();
        net.snapshot = arrival == Arrival::Ok     ? probe::Arrival::Ok
                       : arrival == Arrival::Late ? probe::Arrival::Late
                                                  : probe::Arrival::Lost;
        moment.net(net);
    }
}

void reportView(const probe::Probe& probe, const Client& client, double now, double interval) {
    const std::vector<EntityState> entities = client.view(now);
    if (entities.empty()) {
        return;
    }
    const Client::Visit& visit = *client.visit();
    if (const probe::Moment moment = probe.at(now, visit.welcome.space)) {
        addEntities(moment.frame(), entities, visit.welcome.player);
        moment.counters({{"frameTime", interval}});
        probe::Drawing route;
        if (const auto& way = visit.pilot.route()) {
            route.lines.push_back(toLine(way->line(visit.prediction->newest().position)));
        }
        moment.draw("bot routes", route);
    }
}

} // namespace seedscope::sandbox

#include "genlib/generators/jigsaw/jigsaw.h"

#include "genlib/core/text.h"
#include "genlib/generators/jigsaw/solver.h"

namespace seedscope {
namespace {

std::optional<std::string> tidyBaseName(std::string_view text) {
    const bool isName =
        !text.empty() && std::ranges::none_of(text, [](unsigned char c) { return c < ' '; });
    return isName ? std::optional(lowered(text)) : std::nullopt;
}

std::vector<Param> params() {
    constexpr double mostRooms = 100000;
    std::vector<Param> all = {
        roomSetParam("bundled:halls"),
        tilesetParam("Rooms"),
        {"room_count", "Room count", "Layout", IntegerParam{30, {1, mostRooms}, {{2, 150}}},
         "rooms", "Exactly this many, base and secret rooms included."},
        {"base", "Base layout", "Layout",
         TextParam{"free", "free, hub, tunnel, ring or a base of the set's rooms.txt",
                   tidyBaseName},
         "", "The rooms that are laid first. Free growth fills in around them."},
        {"sprawl", "Sprawl", "Layout", RealParam{0.25, {0, 1}}, shareUnit,
         "How often growth goes on from the newest room. More gives long branches."},
        {"loop_chance", "Loop chance", "Layout", RealParam{0.7, {0, 1}}, shareUnit,
         "How often two doorways that happen to meet become a door."},
        {"exit_distance", "Exit distance", "Progress", IntegerParam{0, {0, mostRooms}, {{0, 40}}},
         "doors",
         "Exactly how many doors lie between entrance and exit. At 0 the generator chooses."},
        {"locks", "Locks", "Progress", IntegerParam{0, {0, 100}, {{0, 6}}}, "",
         "Locked doors on the way to the exit. Each key lies before its lock."},
        {"secret_rooms", "Secret rooms", "Progress", IntegerParam{0, {0, mostRooms}, {{0, 10}}}, "",
         "Dead ends behind secret doors. None holds a key or the exit."},
    };
    std::ranges::move(spawnParams(), std::back_inserter(all));
    return all;
}

std::vector<Preset> presets() {
    return {
        {"halls",
         "Halls",
         {{"tileset", "marble"},
          {"base", "hub"},
          {"room_count", 36},
          {"locks", 1},
          {"secret_rooms", 2},
          {"spawn.monster", "60%"},
          {"spawn.chest", 5},
          {"spawn.shrine", 2},
          {"spawn.waypoint", 1},
          {"spawn.breakable", "80%"},
          {"props.detail", "2 solid statue, 3 solid pew, banner"},
          {"props.breakable", "solid urn"},
          {"props.monster", "3 acolyte, guardian"}}},
        {"tunnels",
         "Tunnels",
         {{"room_set", "bundled:tunnels"},
          {"tileset", "earth"},
          {"base", "tunnel"},
          {"sprawl", 0.5},
          {"secret_rooms", 2},
          {"spawn.monster", "70%"},
          {"spawn.chest", 3},
          {"spawn.light", "50%"},
          {"props.detail", "3 mushroom, 2 solid boulder, bones"},
          {"props.monster", "3 rat, spider"}}},
        {"barracks",
         "Barracks",
         {{"room_set", "bundled:barracks"},
          {"tileset", "timber"},
          {"base", "ring"},
          {"room_count", 44},
          {"sprawl", 0.0},
          {"locks", 2},
          {"secret_rooms", 1},
          {"spawn.monster", "50%"},
          {"spawn.chest", 4},
          {"spawn.detail", "90%"},
          {"props.detail", "5 solid bed, solid weapon rack"},
          {"props.breakable", "solid barrel, solid crate"}}},
        {"treasury",
         "Treasury",
         {{"room_count", 16},
          {"exit_distance", 7},
          {"locks", 3},
          {"sprawl", 0.0},
          {"spawn.monster", "30%"},
          {"props.detail", "4 gold pile, solid statue"},
          {"props.chest", "solid strongbox"}}},
    };
}

void adapt(std::vector<Param>& params, const Inputs& inputs) {
    adaptSpawnParams(params, inputs);
    std::ranges::find(params, "base", &Param::key)->type = ChoiceParam{
        "free", namesOf(inputs.asset<RoomSet>("room_set")->rules.bases, &BaseLayout::name)};
}

Result<void> checkCounts(const JigsawRules& rules) {
    const int longestWay = rules.rooms - rules.secretRooms - 1;
    if (longestWay < 0) {
        return badInput("secret_rooms is {}, but room_count ({}) includes them and the entrance. "
                        "Lower secret_rooms to {}, or raise room_count.",
                        rules.secretRooms, rules.rooms, rules.rooms - 1);
    }
    if (rules.exitDistance > longestWay) {
        return badInput("exit_distance is {}, but a room_count of {} with {} secret_rooms has at "
                        "most {} doors on the way. Lower exit_distance, or raise room_count.",
                        rules.exitDistance, rules.rooms, rules.secretRooms, longestWay);
    }
    if (const int doors = rules.exitDistance > 0 ? rules.exitDistance : longestWay;
        rules.locks > doors) {
        return badInput("locks is {}, but the way to the exit has at most {} doors. Lower locks, "
                        "or raise {}.",
                        rules.locks, doors,
                        rules.exitDistance > 0 ? "exit_distance" : "room_count");
    }
    return {};
}

Result<Runner> prepare(Inputs& inputs) {
    const auto set = inputs.asset<RoomSet>("room_set");
    SEEDSCOPE_CHECK(checkHasRooms(*set, inputs.text("room_set")));
    SEEDSCOPE_TRY(base,
                  findNamed(set->rules.bases, &BaseLayout::name, inputs.text("base"), "base"));
    const JigsawRules rules = {.rooms = inputs.integer("room_count"),
                               .base = base,
                               .exitDistance = inputs.integer("exit_distance"),
                               .locks = inputs.integer("locks"),
                               .secretRooms = inputs.integer("secret_rooms"),
                               .sprawl = inputs.real("sprawl"),
                               .loopChance = inputs.real("loop_chance")};
    SEEDSCOPE_CHECK(checkCounts(rules));
    SEEDSCOPE_TRY(spawner, Spawner::prepare(inputs, set->nodeTypes));
    return JigsawSolver{std::make_shared<Catalogue>(set), rules, std::move(spawner),
                        inputs.text("tileset")};
}

} // namespace

Generator jigsawGenerator() {
    return {.name = "jigsaw",
            .title = "Jigsaw",
            .summary = "Drawn rooms of any shape, joined at their doorways around a base layout.",
            .revision = 1,
            .params = params(),
            .metrics = dungeonMetrics(),
            .presets = presets(),
            .prepare = prepare,
            .extraParam = spawnParam,
            .adapt = adapt};
}

} // namespace seedscope

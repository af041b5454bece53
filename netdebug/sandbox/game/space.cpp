#include "netdebug/sandbox/game/space.h"

#include "netdebug/sandbox/game/movement.h"

namespace seedscope::sandbox {
namespace {

constexpr int noticeSteps = 10; // A monster ignores a player who is near but a long way round.
constexpr int giveUpSteps = 16;
constexpr int strollSteps = 4;
constexpr int homingSteps = 100; // Led further than this, a monster settles where it is.
constexpr int tilesForEachMonster = 60;
constexpr int entranceSteps = 2;
constexpr double strikingDistance = 1.1;
constexpr int entranceGuards = 5;

/// As cosine and sine: straight on, then ever further to each side.
constexpr Point swerves[] = {{1, 0}, {0.8, 0.6}, {0.8, -0.6}, {0.28, 0.96}, {0.28, -0.96}};

Point turned(Point step, Point by) {
    return {step.x * by.x - step.y * by.y, step.x * by.y + step.y * by.x};
}

} // namespace

Result<std::unique_ptr<Space>> Space::create(std::string name, const Plan& plan, Seed seed,
                                             std::optional<int> monsters) {
    SEEDSCOPE_TRY(dungeon, within(name, plan.run(seed)));
    SEEDSCOPE_TRY(level, within(name, Level::of(dungeon)));
    Recipe recipe = plan.recipe();
    recipe.seed = seed;
    auto space = std::make_unique<Space>(std::move(name), std::move(recipe), std::move(level));
    SEEDSCOPE_CHECK(within(space->name(), space->addMonsters(monsters)));
    return space;
}

Space::Space(std::string name, Recipe recipe, Level level)
    : name_(std::move(name)), recipe_(std::move(recipe)), level_(std::move(level)),
      random_(recipe_.seed, "space"),
      occupants_(level_.tiles.cells.width(), level_.tiles.cells.height()) {}

Result<void> Space::addMonsters(std::optional<int> wanted) {
    const Route everywhere(level_.tiles, level_.entrance,
                           static_cast<int>(level_.tiles.cells.size()));
    std::vector<Cell> cells(everywhere.reached().begin(), everywhere.reached().end());
    std::erase_if(cells, [&](Cell cell) { return everywhere.stepsFrom(cell) <= entranceSteps; });
    const int floor = static_cast<int>(cells.size());
    const int most = std::min(floor / 4, mostMonsters);
    const int count = wanted.value_or(std::min(entranceGuards + floor / tilesForEachMonster, most));
    if (count > most) {
        return badInput("{} monsters do not fit. Ask for at most {}, or for more rooms", count,
                        most);
    }
    // A few start near the entrance, so that a new player is chased at once.
    const auto nearby = std::ranges::count_if(
        cells, [&](Cell cell) { return everywhere.stepsFrom(cell) <= aggroRange + 1; });
    random_.shuffle(std::span(cells).first(nearby));
    random_.shuffle(std::span(cells).subspan(std::min<std::size_t>(nearby, entranceGuards)));

    monsters_.reserve(count);
    for (const Cell cell : std::span(cells).first(count)) {
        monsters_.push_back({.state = {++lastId_, EntityKind::Monster, {}, cell.centre()},
                             .speed = playerSpeed * random_.uniform(0.65, 0.9),
                             .home = cell,
                             .nextStroll = random_.uniform(0, 2)});
        occupants_[cell].push_back(&monsters_.back());
    }
    return {};
}

EntityId Space::addPlayer() {
    const Route hall(level_.tiles, level_.entrance, entranceSteps);
    const Cell cell = hall.reached()[players_.size() % hall.reached().size()];
    const EntityId id = ++lastId_;
    players_.emplace(id, Player{.state = {id, EntityKind::Player, {}, cell.centre()},
                                .trail = {level_.tiles, cell, giveUpSteps}});
    return id;
}

void Space::tick(int tickRate) {
    for (auto& [id, player] : players_) {
        movePlayer(level_.tiles, player.state, player.command, tickRate);
        if (const Cell cell = cellAt(player.state.position); cell != player.trail.goal()) {
            player.trail = {level_.tiles, cell, giveUpSteps};
        }
    }
    for (Monster& monster : monsters_) {
        choosePrey(monster);
        monster.prey ? chase(monster, 1.0 / tickRate) : stroll(monster, 1.0 / tickRate);
    }
}

void Space::choosePrey(Monster& monster) {
    const Point position = monster.state.position;
    const Cell cell = cellAt(position);
    if (monster.prey) {
        const auto prey = players_.find(*monster.prey);
        if (prey != players_.end() && prey->second.trail.stepsFrom(cell)) {
            return;
        }
        monster.prey.reset();
        monster.nextStroll = 0;
    }
    int nearest = noticeSteps + 1;
    for (const auto& [id, player] : players_) {
        const int steps = player.trail.stepsFrom(cell).value_or(nearest);
        if (steps < nearest && distance(position, player.state.position) <= aggroRange) {
            nearest = steps;
            monster.prey = id;
        }
    }
}

void Space::chase(Monster& monster, double seconds) {
    const Player& prey = players_.at(*monster.prey);
    const Point from = monster.state.position;
    const Point to = prey.state.position;
    const double reach = std::min(monster.speed * seconds, distance(from, to) - strikingDistance);
    if (reach > positionStep) {
        advance(monster, clearBetween(level_.tiles, from, to) ? to : prey.trail.waypoint(from),
                reach);
    }
    monster.state.activity = Activity::Chasing;
}

void Space::stroll(Monster& monster, double seconds) {
    monster.nextStroll -= seconds;
    if (monster.nextStroll <= 0) {
        const Route nearHome(level_.tiles, monster.home, strollSteps);
        const Cell goal = nearHome.reached()[random_.below(nearHome.reached().size())];
        const Cell here = cellAt(monster.state.position);
        monster.stroll.emplace(level_.tiles, goal,
                               nearHome.stepsFrom(here) ? 2 * strollSteps : homingSteps);
        if (!monster.stroll->stepsFrom(here)) {
            monster.home = here;
        }
        monster.nextStroll = random_.uniform(2.5, 6);
    }
    const Point from = monster.state.position;
    if (monster.stroll) {
        advance(monster, monster.stroll->waypoint(from), monster.speed * seconds / 2);
    }
    // It has arrived, or is hemmed in.
    if (monster.state.position == from) {
        monster.stroll.reset();
    }
    monster.state.activity = monster.stroll ? Activity::Walking : Activity::Standing;
}

/// Takes only a step that gains on the goal, so a monster in a crowd waits and never shivers.
void Space::advance(Monster& monster, Point goal, double reach) {
    const Point from = monster.state.position;
    for (const Point swerve : swerves) {
        const Point to = slide(level_.tiles, from, turned(towards(from, goal, reach), swerve));
        if (distance(to, goal) < distance(from, goal) - reach / 50 && !crowded(monster, to)) {
            std::erase(occupants_[cellAt(from)], &monster);
            occupants_[cellAt(to)].push_back(&monster);
            monster.state.position = to;
            return;
        }
    }
}

bool Space::crowded(const Monster& monster, Point position) const {
    const auto tooNear = [&](const Monster* other) {
        return other != &monster && distance(position, other->state.position) < monsterSpacing;
    };
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            const Cell cell = cellAt(position) + Cell{x, y};
            if (occupants_.contains(cell) && std::ranges::any_of(occupants_[cell], tooNear)) {
                return true;
            }
        }
    }
    return false;
}

std::vector<EntityState> Space::entities() const {
    std::vector<EntityState> entities;
    entities.reserve(monsters_.size() + players_.size());
    for (const Monster& monster : monsters_) {
        entities.push_back(monster.state);
    }
    for (const auto& [id, player] : players_) {
        entities.push_back(player.state);
    }
    return entities;
}

} // namespace seedscope::sandbox

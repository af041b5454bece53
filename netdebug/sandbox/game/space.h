#pragma once

#include "genlib/core/plan.h"
#include "netdebug/sandbox/game/entity.h"
#include "netdebug/sandbox/game/level.h"
#include "netdebug/sandbox/game/route.h"

#include <map>

namespace seedscope::sandbox {

inline constexpr double aggroRange = 6;       ///< In tiles.
inline constexpr double monsterSpacing = 0.9; ///< No two monsters come nearer than this.

inline constexpr int mostMonsters = 2000;

struct Player {
    EntityState state;
    Command command; ///< Holds until the next.
    Route trail;     ///< Leads to the player from as far as a monster would follow.
};

struct Monster {
    EntityState state;
    double speed = 0;
    Cell home;
    std::optional<EntityId> prey;
    std::optional<Route> stroll;
    double nextStroll = 0; ///< Seconds from now.
};

/// One instance of the game: a dungeon and all that is in it.
class Space {
public:
    static Result<std::unique_ptr<Space>> create(std::string name, const Plan& plan, Seed seed,
                                                 std::optional<int> monsters);

    /// Routes point into the level, so a space stays where it was made.
    Space(std::string name, Recipe recipe, Level level);
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;

    EntityId addPlayer();
    void removePlayer(EntityId id) { players_.erase(id); }
    void command(EntityId player, Command command) { players_.at(player).command = command; }

    void tick(int tickRate);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Recipe& recipe() const { return recipe_; }
    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const std::map<EntityId, Player>& players() const { return players_; }
    [[nodiscard]] const std::vector<Monster>& monsters() const { return monsters_; }

    /// In the order of their ids.
    [[nodiscard]] std::vector<EntityState> entities() const;

private:
    Result<void> addMonsters(std::optional<int> wanted);
    void choosePrey(Monster& monster);
    void chase(Monster& monster, double seconds);
    void stroll(Monster& monster, double seconds);
    void advance(Monster& monster, Point goal, double reach);
    [[nodiscard]] bool crowded(const Monster& monster, Point position) const;

    std::string name_;
    Recipe recipe_;
    Level level_;
    Random random_;
    EntityId lastId_ = 0;
    std::map<EntityId, Player> players_;
    std::vector<Monster> monsters_;
    Raster<std::vector<const Monster*>> occupants_; ///< By tile.
};

} // namespace seedscope::sandbox

#pragma once

#include "genlib/core/generator.h"
#include "genlib/generators/dungeon/room_sprite.h"

namespace seedscope {

/// `spawn.TYPE` and `props.TYPE` for each of these types of node.
std::vector<Param> spawnParams(std::span<const std::string> types);

/// The same for the nodes of the standard palette.
std::vector<Param> spawnParams();

/// For `Generator::extraParam`: the two parameters of a type from a user's palette.
std::optional<Param> spawnParam(const std::string& key);

/// For `Generator::adapt`: keeps the spawn parameters of the nodes that the room set has.
void adaptSpawnParams(std::vector<Param>& params, const Inputs& inputs);

struct Spawned {
    std::vector<Marker> used;
    std::vector<Marker> unused; ///< Their types are those of the nodes.
    /// Which exact count could not be met, if one could not.
    std::optional<std::string> shortfall;
};

/// Decides which nodes are used, and what each becomes.
class Spawner {
public:
    /// Fails if a value names a type that is none of `nodeTypes`.
    static Result<Spawner> prepare(const Inputs& inputs, std::span<const MarkerType> nodeTypes);

    /// What the types of `Spawned::used` index.
    [[nodiscard]] const std::vector<MarkerType>& markerTypes() const { return markerTypes_; }

    /// For each type of node, how many must spawn: 0 unless its rate is an exact count.
    [[nodiscard]] std::vector<int> exactCounts() const;

    /// A prop that blocks its tile turns it into wall in `passable`, and stands only where all else
    /// can still be walked to without another door. Nothing spawns on the `reserved` tiles.
    Spawned spawn(std::span<const Node> nodes, std::span<const Marker> reserved, Tiles& passable,
                  Seed seed) const;

private:
    struct Choice {
        int markerType = 0;
        int weight = 1;
    };

    struct Rule {
        int nodeType = 0;
        std::string name;
        Rate rate;
        std::vector<Choice> choices;
    };

    [[nodiscard]] std::optional<int> choose(const Rule& rule, bool mayBlock, Random& random) const;

    std::vector<Rule> rules_; ///< Exact counts first, since they have no second choice.
    std::vector<MarkerType> markerTypes_;
};

} // namespace seedscope

#pragma once

#include "genlib/generators/jigsaw/assembly.h"

// The passes that make a jigsaw dungeon, in their order. Each fails with the cause and the place.
namespace seedscope {

struct JigsawRules {
    int rooms = 1;
    const BaseLayout* base = nullptr;
    int exitDistance = 0; ///< 0 leaves it to the generator.
    int locks = 0;
    int secretRooms = 0;
    double sprawl = 0;
    double loopChance = 0;

    [[nodiscard]] bool hasRing() const {
        return std::ranges::count(base->steps, BaseStep::Kind::Join, &BaseStep::kind) > 0;
    }
};

/// Places the first room and the base layout's rows, leaving `reserved` rooms for later passes.
Result<void> layBase(Assembly& assembly, const JigsawRules& rules, int reserved);

/// Finds at most `budget` rooms that lead from `room` into a doorway on one side of the first room.
bool closeRing(Assembly& assembly, int room, Side side, TagMask preferred, int budget);

/// The fewest rooms that `layMainPath` adds, or 0 if the exit may simply be the furthest room.
int mainPathRooms(const Assembly& assembly, const JigsawRules& rules);

Result<void> layMainPath(Assembly& assembly, const JigsawRules& rules);

/// Adds rooms until only the secret ones are left. It favours rooms with the nodes that
/// `nodesWanted`, by type, still lacks.
Result<void> growFreely(Assembly& assembly, const JigsawRules& rules, std::vector<int> nodesWanted);

Result<void> hideSecrets(Assembly& assembly, const JigsawRules& rules);

/// Locks doors of the main path, and lays each key before its lock. Returns, for each room, how
/// many locks lie before it.
std::vector<int> placeLocks(Assembly& assembly, int locks, bool hasRing, Random random);

/// Opens doorways that happen to meet, unless that leads round a lock or, if `keepMainPath`, makes
/// another way to the exit that is as short.
void openLoops(Assembly& assembly, std::span<const int> zones, bool keepMainPath, double chance,
               Random random);

} // namespace seedscope

#include "netdebug/sandbox/game/level.h"

namespace seedscope::sandbox {

Result<Level> Level::of(const Artifact& dungeon) {
    const auto* tiles = dungeon.find<GridLayer>("tiles");
    const auto* nodes = dungeon.find<MarkersLayer>("nodes");
    if (tiles != nullptr && nodes != nullptr) {
        for (const Marker& node : nodes->items) {
            if (nodes->types[node.type].name == "entrance") {
                const auto* message = dungeon.find<BytesLayer>("message");
                return Level{*tiles, cellAt(node.position),
                             message != nullptr ? message->bytes : std::vector<std::uint8_t>{},
                             digestOf(*tiles)};
            }
        }
    }
    return badInput("the level has no entrance. Use a dungeon of the generator 'rooms'");
}

} // namespace seedscope::sandbox

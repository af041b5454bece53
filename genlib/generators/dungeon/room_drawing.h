#pragma once

#include "genlib/core/assets.h"
#include "genlib/generators/dungeon/palette.h"
#include "genlib/generators/dungeon/tiles.h"

namespace seedscope {

struct DrawnNode {
    std::string type; ///< In lower case. It need not be in the palette.
    Cell cell;
};

/// A room as its file has it, whichever editor wrote that.
struct RoomDrawing {
    static constexpr int longestSide = 256;

    std::string name; ///< Of its file.
    Tiles tiles;      ///< Connectors are `tile::door`, and nodes stand on `tile::floor`.
    std::vector<DrawnNode> nodes;
    std::shared_ptr<const RoomArt> art;
    std::string artDigest;
};

/// Whether a file of that name is a room.
bool isRoomFile(std::string_view name);

/// All the rooms of a folder, in name order.
Result<std::vector<RoomDrawing>> readRoomFiles(AssetFolder& folder, const Palette& palette);

} // namespace seedscope

#pragma once

#include "genlib/core/assets.h"
#include "genlib/core/layers.h"

#include <array>

namespace seedscope {

/// One room, cut to its opaque pixels. Places are counted from the top left of `tiles`.
struct RoomSprite {
    std::string name;
    Cell imageSize;
    Cell margin;                ///< Where `tiles` begins in the image.
    Raster<std::uint8_t> tiles; ///< With every doorway sealed.
    std::vector<Door> doorways;
    std::vector<Marker> nodes;
    std::array<Cell, 2> clearSpots; ///< Floor near the middle, for an entrance and an exit.

    [[nodiscard]] Cell size() const { return {tiles.width(), tiles.height()}; }
};

struct RoomSet : Asset {
    static constexpr int mostRooms = 1024;
    static constexpr int entranceType = 0;
    static constexpr int exitType = 1;

    std::vector<RoomSprite> rooms; ///< In name order. Each has a doorway.
    std::vector<MarkerType> nodeTypes;
};

/// A folder of PNG room sprites, with an optional `palette.json`.
extern const AssetType roomSetAsset;

} // namespace seedscope

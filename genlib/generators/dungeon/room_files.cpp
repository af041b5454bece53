#include "genlib/generators/dungeon/room_drawing.h"

#include "genlib/core/text.h"
#include "genlib/formats/png.h"
#include "genlib/formats/tiled/reader.h"
#include "genlib/generators/dungeon/tiled_room.h"

#include <set>

namespace seedscope {
namespace {

Result<RoomDrawing> readSprite(std::string_view bytes, const Palette& palette) {
    SEEDSCOPE_TRY(image, decodePng(bytes, RoomDrawing::longestSide));
    RoomDrawing room{.tiles = {image.width(), image.height(), tile::outside}};
    for (const Cell pixel : cellsOf(image)) {
        const Colour colour = image[pixel];
        const unsigned alpha = colour >> 24U;
        if (alpha == 0) {
            continue;
        }
        const auto entry = std::ranges::find(palette.entries, colour, &PaletteEntry::colour);
        if (entry == palette.entries.end()) {
            return badInput("{} Repaint it, or name the colour in palette.json.",
                            palette.describeStray(pixel, colour));
        }
        room.tiles[pixel] = entry->name == "wall"        ? tile::wall
                            : entry->name == "connector" ? tile::door
                                                         : tile::floor;
        if (entry->isNode()) {
            room.nodes.push_back({entry->name, pixel});
        }
    }
    return room;
}

bool isMap(std::string_view name) {
    return lowered(name).ends_with(".tmx") || lowered(name).ends_with(".tmj");
}

} // namespace

bool isRoomFile(std::string_view name) {
    return isMap(name) || lowered(name).ends_with(".png");
}

Result<std::vector<RoomDrawing>> readRoomFiles(AssetFolder& folder, const Palette& palette) {
    std::map<std::string, RoomDrawing> byName;
    std::set<std::string> usedByMaps;
    tiled::Reader reader(
        [&](const std::string& path) {
            usedByMaps.insert(path);
            return folder.read(path);
        },
        RoomDrawing::longestSide);
    for (const std::string& name : folder.names()) {
        if (isMap(name)) {
            SEEDSCOPE_TRY(map, within(name, reader.read(name)));
            SEEDSCOPE_TRY(room, within(name, roomFromMap(std::move(map), palette)));
            byName[name] = std::move(room);
        }
    }
    // A tileset's image may lie beside the maps, and is no sprite.
    for (const std::string& name : folder.names()) {
        if (isRoomFile(name) && !usedByMaps.contains(name)) {
            SEEDSCOPE_TRY(bytes, folder.read(name));
            SEEDSCOPE_TRY(room, within(name, readSprite(bytes, palette)));
            byName[name] = std::move(room);
        }
    }
    std::vector<RoomDrawing> rooms;
    for (auto& [name, room] : byName) {
        room.name = name;
        rooms.push_back(std::move(room));
    }
    return rooms;
}

} // namespace seedscope

#include "genlib/generators/dungeon/room_drawing.h"

#include "genlib/core/text.h"
#include "genlib/formats/png.h"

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
            const PaletteEntry& nearest = palette.nearest(colour);
            return badInput("pixel ({}, {}) is {}{}, which is not in the palette. The nearest "
                            "entry is {}, {}. Repaint it, or name the colour in palette.json.",
                            pixel.x, pixel.y, alpha == 255 ? "" : "a partly transparent ",
                            hexOf(colour), inQuotes(nearest.name), hexOf(nearest.colour));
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

} // namespace

bool isRoomFile(std::string_view name) {
    return lowered(name).ends_with(".png");
}

Result<std::vector<RoomDrawing>> readRoomFiles(AssetFolder& folder, const Palette& palette) {
    std::vector<RoomDrawing> rooms;
    for (const std::string& name : folder.names()) {
        if (isRoomFile(name)) {
            SEEDSCOPE_TRY(bytes, folder.read(name));
            SEEDSCOPE_TRY(room, within(name, readSprite(bytes, palette)));
            room.name = name;
            rooms.push_back(std::move(room));
        }
    }
    return rooms;
}

} // namespace seedscope

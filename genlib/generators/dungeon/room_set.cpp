#include "genlib/generators/dungeon/room_set.h"

#include "genlib/core/digest.h"
#include "genlib/core/text.h"
#include "genlib/formats/png.h"
#include "genlib/generators/dungeon/palette.h"
#include "genlib/generators/dungeon/tiles.h"
#include "genlib/navigation/walking.h"

namespace seedscope {
namespace {

constexpr int longestSide = 256;

bool isSprite(std::string_view name) {
    return lowered(name).ends_with(".png");
}

bool isPalette(std::string_view name) {
    return lowered(name) == "palette.json";
}

unsigned alphaOf(Colour colour) {
    return colour >> 24U;
}

int nodeTypeOf(const PaletteEntry& entry, std::vector<MarkerType>& types) {
    auto type = std::ranges::find(types, entry.name, &MarkerType::name);
    if (type == types.end()) {
        type = types.insert(type, nodeStyle(entry));
    }
    return static_cast<int>(type - types.begin());
}

/// Connectors come out as `tile::door`.
Result<RoomSprite> readPixels(const Raster<Colour>& image, const Palette& palette,
                              std::vector<MarkerType>& nodeTypes) {
    CellBounds opaque;
    for (const Cell cell : cellsOf(image)) {
        if (alphaOf(image[cell]) != 0) {
            opaque.add(cell);
        }
    }
    if (opaque.empty()) {
        return RoomSprite{};
    }
    RoomSprite room{.imageSize = {image.width(), image.height()},
                    .margin = opaque.least,
                    .tiles = {opaque.size().x, opaque.size().y, tile::outside}};
    for (const Cell cell : cellsOf(room.tiles)) {
        const Cell pixel = cell + room.margin;
        const Colour colour = image[pixel];
        if (alphaOf(colour) == 0) {
            continue;
        }
        const auto entry = std::ranges::find(palette.entries, colour, &PaletteEntry::colour);
        if (entry == palette.entries.end()) {
            const PaletteEntry& nearest = palette.nearest(colour);
            return badInput("pixel ({}, {}) is {}{}, which is not in the palette. The nearest "
                            "entry is {}, {}. Repaint it, or name the colour in palette.json.",
                            pixel.x, pixel.y, alphaOf(colour) == 255 ? "" : "a partly transparent ",
                            hexOf(colour), inQuotes(nearest.name), hexOf(nearest.colour));
        }
        room.tiles[cell] = entry->name == "wall"        ? tile::wall
                           : entry->name == "connector" ? tile::door
                                                        : tile::floor;
        if (room.tiles[cell] == tile::floor && entry->name != "floor") {
            room.nodes.push_back({nodeTypeOf(*entry, nodeTypes), cell.centre()});
        }
    }
    return room;
}

std::vector<Door> findDoorways(const Raster<std::uint8_t>& tiles) {
    std::vector<Door> doorways;
    for (const Side side : allSides) {
        // Asking for a way in tells which way a connector on a corner faces.
        const auto faces = [&](Cell cell) {
            const Cell out = stepTowards(side);
            if (tiles.valueOr(cell, tile::outside) != tile::door ||
                tiles.valueOr(cell + out, tile::outside) != tile::outside) {
                return false;
            }
            Cell inner = cell - out;
            while (tiles.valueOr(inner, tile::outside) == tile::door) {
                inner = inner - out;
            }
            return tiles.valueOr(inner, tile::outside) == tile::floor;
        };
        const Cell along = alongWall(side);
        for (const Cell cell : cellsOf(tiles)) {
            if (faces(cell) && !faces(cell - along)) {
                Door& doorway = doorways.emplace_back(Door{cell, 1, side});
                while (faces(cell + along * doorway.width)) {
                    ++doorway.width;
                }
            }
        }
    }
    return doorways;
}

void sealConnectors(Raster<std::uint8_t>& tiles) {
    for (const Cell cell : cellsOf(tiles)) {
        if (tiles[cell] == tile::door) {
            const bool onEdge = std::ranges::any_of(allSides, [&](Side side) {
                return tiles.valueOr(cell + stepTowards(side), tile::outside) == tile::outside;
            });
            tiles[cell] = onEdge ? tile::wall : tile::floor;
        }
    }
}

Cell behind(const Door& doorway) {
    return doorway.start - stepTowards(doorway.side);
}

std::array<Cell, 2> findClearSpots(const RoomSprite& room, const Raster<int>& distances) {
    Raster<std::uint8_t> hasNode(room.tiles.width(), room.tiles.height(), 0);
    for (const Marker& node : room.nodes) {
        hasNode[cellAt(node.position)] = 1;
    }
    std::vector<Cell> floor;
    for (const Cell cell : cellsOf(distances)) {
        if (distances[cell] != notReached) {
            floor.push_back(cell);
        }
    }
    std::ranges::stable_sort(floor, {}, [&](Cell cell) {
        const Point offset = cell.centre() - room.size().corner() * 0.5;
        return std::pair(hasNode[cell], dot(offset, offset));
    });
    return {floor.front(), floor[floor.size() > 1 ? 1 : 0]};
}

/// Why the room cannot be part of a dungeon that is walkable throughout, if it cannot.
std::optional<std::string> finish(RoomSprite& room) {
    room.doorways = findDoorways(room.tiles);
    sealConnectors(room.tiles);
    std::erase_if(room.doorways, [&](const Door& doorway) {
        return room.tiles.valueOr(behind(doorway), tile::outside) != tile::floor;
    });
    if (room.doorways.empty()) {
        return "it has no doorway, which is a run of connector pixels on its outer edge with "
               "floor behind it";
    }
    const Raster<int> distances =
        walkingDistances({room.tiles, dungeonLegend()}, behind(room.doorways.front()));
    for (const Door& doorway : room.doorways) {
        if (distances[behind(doorway)] == notReached) {
            const Cell from = room.doorways.front().start + room.margin;
            const Cell to = doorway.start + room.margin;
            return fmt::format("no floor leads from its doorway at ({}, {}) to the one at ({}, {})",
                               from.x, from.y, to.x, to.y);
        }
    }
    room.clearSpots = findClearSpots(room, distances);
    return std::nullopt;
}

std::string digestOf(const RoomSet& set) {
    Digest digest;
    for (const RoomSprite& room : set.rooms) {
        digest.add(room.name).add(std::array{room.imageSize, room.margin, room.size()});
        digest.add(room.tiles.values()).add(room.doorways);
        for (const Marker& node : room.nodes) {
            digest.add(set.nodeTypes[node.type].name).add(std::span(&node.position, 1));
        }
    }
    return digest.text();
}

Result<AssetPointer> decode(std::span<const AssetFile> files) {
    const auto paletteFile = std::ranges::find_if(files, isPalette, &AssetFile::name);
    SEEDSCOPE_TRY(palette, paletteFile == files.end()
                               ? Palette::standard()
                               : within(paletteFile->name, Palette::parse(paletteFile->bytes)));
    auto set = std::make_shared<RoomSet>();
    set->nodeTypes = {nodeStyle({"entrance"}), nodeStyle({"exit"})};
    for (const AssetFile& file : files) {
        if (!isSprite(file.name)) {
            continue;
        }
        SEEDSCOPE_TRY(image, within(file.name, decodePng(file.bytes, longestSide)));
        SEEDSCOPE_TRY(room, within(file.name, readPixels(image, palette, set->nodeTypes)));
        room.name = file.name;
        if (const std::optional<std::string> flaw = finish(room)) {
            set->warnings.push_back(fmt::format("{} is left out: {}.", file.name, *flaw));
        } else {
            set->rooms.push_back(std::move(room));
        }
    }
    if (set->rooms.empty()) {
        return badInput("it holds no usable room. {}",
                        set->warnings.empty()
                            ? "A room is a PNG file in which one pixel is one tile."
                            : set->warnings.front());
    }
    if (set->rooms.size() > RoomSet::mostRooms) {
        return badInput("it holds more than {} rooms, which is the limit.", RoomSet::mostRooms);
    }
    set->digest = digestOf(*set);
    return set;
}

} // namespace

const AssetType roomSetAsset = {
    .bundle = "rooms",
    .mostFiles = RoomSet::mostRooms + 1,
    .wants = [](std::string_view name) { return isSprite(name) || isPalette(name); },
    .decode = decode};

} // namespace seedscope

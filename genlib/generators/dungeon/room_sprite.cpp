#include "genlib/generators/dungeon/room_sprite.h"

#include "genlib/navigation/walking.h"

namespace seedscope {
namespace {

std::vector<Door> findDoorways(const Tiles& tiles) {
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

bool isOnEdge(const Tiles& tiles, Cell cell) {
    return std::ranges::any_of(allSides, [&](Side side) {
        return tiles.valueOr(cell + stepTowards(side), tile::outside) == tile::outside;
    });
}

void sealConnectors(Tiles& tiles) {
    for (const Cell cell : cellsOf(tiles)) {
        if (tiles[cell] == tile::door) {
            tiles[cell] = isOnEdge(tiles, cell) ? tile::wall : tile::floor;
        }
    }
}

Cell behind(const Door& doorway) {
    return doorway.start - stepTowards(doorway.side);
}

std::array<Cell, 2> findClearSpots(const RoomSprite& room) {
    Tiles hasNode(room.tiles.width(), room.tiles.height(), 0);
    for (const Node& node : room.nodes) {
        hasNode[node.cell] = 1;
    }
    std::vector<Cell> floor;
    for (const Cell cell : cellsOf(room.tiles)) {
        if (room.tiles[cell] == tile::floor) {
            floor.push_back(cell);
        }
    }
    const auto nearestOf = [&](auto cost) {
        return *std::ranges::min_element(
            floor, {}, [&](Cell cell) { return std::pair(hasNode[cell], cost(cell)); });
    };
    const auto offCentre = [&](Cell cell) {
        const Point offset = cell.centre() - room.size().corner() * 0.5;
        return dot(offset, offset);
    };
    const Cell first = nearestOf(offCentre);
    // Far enough from the first for two markers to be told apart.
    constexpr int apart = 3;
    return {first, nearestOf([&](Cell cell) {
                const int steps = std::abs(cell.x - first.x) + std::abs(cell.y - first.y);
                return std::pair(-std::min(steps, apart), offCentre(cell));
            })};
}

std::string inImage(const RoomSprite& room, Cell cell) {
    return fmt::format("({}, {})", cell.x + room.margin.x, cell.y + room.margin.y);
}

std::optional<std::string> findGap(const RoomSprite& room) {
    for (const Cell cell : cellsOf(room.tiles)) {
        if (room.tiles[cell] == tile::floor && isOnEdge(room.tiles, cell)) {
            return fmt::format("its floor at {} has no wall against the outside",
                               inImage(room, cell));
        }
    }
    return std::nullopt;
}

/// Before the connectors are sealed.
std::optional<std::string> findStrayConnector(const RoomSprite& room) {
    Tiles rest = room.tiles;
    for (const Door& doorway : room.doorways) {
        for (int i = 0; i < doorway.width; ++i) {
            for (Cell cell = doorway.start + alongWall(doorway.side) * i;
                 room.tiles[cell] == tile::door; cell = cell - stepTowards(doorway.side)) {
                rest[cell] = tile::floor;
            }
        }
    }
    for (const Cell cell : cellsOf(rest)) {
        if (rest[cell] == tile::door) {
            return fmt::format("its connector at {} is no doorway, which lies on the outer "
                               "edge with floor behind it",
                               inImage(room, cell));
        }
    }
    return std::nullopt;
}

std::vector<std::string> findFlaws(const RoomSprite& room, std::span<const MarkerType> nodeTypes) {
    if (room.doorways.empty()) {
        return {"it has no doorway, which is a run of connectors on its outer edge with floor "
                "behind it"};
    }
    const auto placeOf = [&](Cell cell) { return inImage(room, cell); };
    const Raster<int> distances =
        walkingDistances({room.tiles, dungeonLegend()}, behind(room.doorways.front()));
    for (const Door& doorway : room.doorways) {
        if (distances[behind(doorway)] == notReached) {
            return {fmt::format("no floor leads from its doorway at {} to the one at {}",
                                placeOf(room.doorways.front().start), placeOf(doorway.start))};
        }
    }
    std::vector<std::string> flaws;
    for (const Node& node : room.nodes) {
        if (distances[node.cell] == notReached) {
            flaws.push_back(fmt::format("its {} node at {} is walled in", nodeTypes[node.type].name,
                                        placeOf(node.cell)));
        }
    }
    for (const Cell cell : cellsOf(distances)) {
        if (flaws.empty() && room.tiles[cell] == tile::floor && distances[cell] == notReached) {
            flaws.push_back(fmt::format("its floor at {} is walled in", placeOf(cell)));
        }
    }
    return flaws;
}

} // namespace

RoomSprite spriteOf(const RoomDrawing& drawing, Orientation orientation,
                    std::span<const MarkerType> nodeTypes) {
    const auto turned = [&](Cell cell) { return orientation.apply(cell, drawing.tiles.extent()); };
    CellBounds opaque;
    for (const Cell cell : cellsOf(drawing.tiles)) {
        if (drawing.tiles[cell] != tile::outside) {
            opaque.add(turned(cell));
        }
    }
    if (opaque.empty()) {
        return {.flaws = {"it is empty"}};
    }
    RoomSprite room{.orientation = orientation,
                    .imageSize = orientation.sizeOf(drawing.tiles.extent()),
                    .margin = opaque.least,
                    .tiles = {opaque.size().x, opaque.size().y, tile::outside}};
    for (const Cell cell : cellsOf(drawing.tiles)) {
        if (drawing.tiles[cell] != tile::outside) {
            room.tiles[turned(cell) - room.margin] = drawing.tiles[cell];
        }
    }
    for (const DrawnNode& node : drawing.nodes) {
        const auto type = std::ranges::find(nodeTypes, node.type, &MarkerType::name);
        room.nodes.push_back(
            {static_cast<int>(type - nodeTypes.begin()), turned(node.cell) - room.margin});
    }
    std::ranges::sort(room.nodes, {}, [](const Node& node) {
        return std::tuple(node.cell.y, node.cell.x, node.type);
    });

    room.doorways = findDoorways(room.tiles);
    const std::optional<std::string> stray = findStrayConnector(room);
    sealConnectors(room.tiles);
    std::erase_if(room.doorways, [&](const Door& doorway) {
        return room.tiles.valueOr(behind(doorway), tile::outside) != tile::floor;
    });
    room.flaws = findFlaws(room, nodeTypes);
    if (drawing.art && std::ranges::count(drawing.tiles.values(), tile::door) == 0) {
        room.flaws = {"it marks no doors. Draw them on a layer named Doors, or give their tiles or "
                      "objects the class door"};
    }
    if (room.flaws.empty()) {
        room.clearSpots = findClearSpots(room);
        room.oddity = stray ? stray : findGap(room);
    }
    return room;
}

} // namespace seedscope

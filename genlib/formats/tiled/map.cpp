#include "genlib/formats/tiled/map.h"

namespace seedscope::tiled {

Cell Tileset::grid() const {
    if (!sheet.image) {
        return {};
    }
    const Cell room = sheet.image->size() + Cell{1, 1} * (spacing - margin);
    return {std::max(room.x / (tileSize.x + spacing), 0),
            std::max(room.y / (tileSize.y + spacing), 0)};
}

Gid Tileset::span() const {
    return sheet.image ? grid().x * grid().y : tiles.empty() ? 0 : tiles.rbegin()->first + 1;
}

bool Tileset::has(Gid id) const {
    return sheet.image ? id < span() : tiles.contains(id);
}

Cutout Tileset::cutoutOf(Gid id) const {
    if (!sheet.image) {
        return tiles.at(id).cutout;
    }
    const auto [row, column] = std::div(static_cast<int>(id), grid().x);
    return {sheet,
            {margin + column * (tileSize.x + spacing), margin + row * (tileSize.y + spacing)},
            tileSize};
}

const Element* TileRef::details() const {
    return set != nullptr && set->tiles.contains(id) ? &set->tiles.at(id).rest : nullptr;
}

TileRef Map::find(Gid gid) const {
    const Gid number = gid & numberBits;
    const auto after = std::ranges::upper_bound(tilesets, number, {}, &Numbered::first);
    if (after == tilesets.begin()) {
        return {};
    }
    const auto& [first, set] = *std::prev(after);
    return set->has(number - first) ? TileRef{set.get(), number - first} : TileRef{};
}

Gid Map::include(const TilesetPointer& set) {
    auto found = std::ranges::find(tilesets, set, &Numbered::set);
    if (found == tilesets.end()) {
        const Gid first = tilesets.empty()
                              ? 1
                              : tilesets.back().first + std::max(tilesets.back().set->span(), 1U);
        found = tilesets.insert(found, {first, set});
    }
    return found->first;
}

} // namespace seedscope::tiled

#include "genlib/generators/dungeon/tiles.h"

#include "genlib/core/text.h"

namespace seedscope {
namespace {

struct Tileset {
    std::string name;
    Colour wall;
    Colour floor;
    Colour door;
};

const std::vector<Tileset>& tilesets() {
    static const std::vector<Tileset> all = {{"stone", 0xff4a5268, 0xffd9cfb8, 0xffc99a5b},
                                             {"marble", 0xff54608f, 0xffdcd9ea, 0xffa9b0d4},
                                             {"earth", 0xff54433a, 0xffb9a587, 0xffa68f6d},
                                             {"timber", 0xff3f4d48, 0xffdcbd8f, 0xffa8703c}};
    return all;
}

} // namespace

Param tilesetParam(const std::string& group) {
    return {"tileset",
            "Tileset",
            group,
            ChoiceParam{"stone", namesOf(tilesets(), &Tileset::name)},
            "",
            "The look of walls, floors and doors. Rooms drawn in Tiled bring their own art."};
}

std::vector<TileKind> dungeonLegend(std::string_view tileset, std::uint8_t last) {
    const Tileset& look = *std::ranges::find(tilesets(), tileset, &Tileset::name);
    std::vector<TileKind> legend = {{' ', "outside"},
                                    {'#', "wall", false, look.wall, true},
                                    {'.', "floor", true, look.floor},
                                    {'+', "door", true, look.door},
                                    {'L', "locked door", true, 0xffb3322c},
                                    {'S', "secret door", true, 0xff9a6fb8},
                                    {'?', "open doorway", true, 0xff35d07f}};
    legend.resize(last + 1);
    return legend;
}

void dig(Tiles& tiles, Cell from, Cell to) {
    const auto [left, right] = std::minmax(from.x, to.x);
    const auto [top, bottom] = std::minmax(from.y, to.y);
    for (int y = std::max(top - 1, 0); y <= std::min(bottom + 1, tiles.height() - 1); ++y) {
        std::uint8_t* row = tiles.row(y);
        for (int x = std::max(left - 1, 0); x <= std::min(right + 1, tiles.width() - 1); ++x) {
            const bool inside = x >= left && x <= right && y >= top && y <= bottom;
            row[x] = std::max(row[x], inside ? tile::floor : tile::wall);
        }
    }
}

} // namespace seedscope

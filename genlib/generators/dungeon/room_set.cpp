#include "genlib/generators/dungeon/room_set.h"

#include "genlib/core/digest.h"
#include "genlib/core/text.h"

namespace seedscope {
namespace {

constexpr std::string_view paletteName = "palette.json";
constexpr std::size_t mostNodeTypes = 256;

/// Parses the file of that name in any letter case, or `absent` if there is none.
template <class Parse>
auto readOptional(AssetFolder& folder, std::string_view name, std::string_view absent, Parse parse)
    -> decltype(parse(absent)) {
    const auto found = std::ranges::find(folder.names(), name, lowered);
    if (found == folder.names().end()) {
        return parse(absent);
    }
    SEEDSCOPE_TRY(text, folder.read(*found));
    return within(*found, parse(text));
}

std::vector<MarkerType> nodeTypesOf(const Palette& palette, std::span<const RoomDrawing> drawings) {
    constexpr Colour unnamedColour = 0xff9aa2b1;
    std::vector<MarkerType> types;
    const auto add = [&](const PaletteEntry& entry) {
        if (entry.isNode() && types.size() <= mostNodeTypes &&
            std::ranges::count(types, entry.name, &MarkerType::name) == 0) {
            types.push_back(nodeStyle(entry));
        }
    };
    std::ranges::for_each(palette.entries, add);
    for (const RoomDrawing& drawing : drawings) {
        for (const DrawnNode& node : drawing.nodes) {
            add({node.type, unnamedColour});
        }
    }
    return types;
}

bool looksTheSame(const RoomSprite& a, const RoomSprite& b) {
    return a.tiles == b.tiles && a.nodes == b.nodes && a.doorways == b.doorways &&
           a.margin == b.margin;
}

void addRoom(RoomSet& set, const RoomDrawing& drawing) {
    const auto index = static_cast<int>(set.rooms.size());
    const RoomRule& rule = set.rules.rooms[index];
    Room& room = set.rooms.emplace_back(Room{drawing.name, spriteOf(drawing, {}, set.nodeTypes),
                                             set.rules.tagNames(rule.tags), drawing.art});
    room.asDrawn.room = index;
    if (!room.asDrawn.flaws.empty()) {
        set.warnings.push_back(
            fmt::format("{} is left out: {}.", room.name, room.asDrawn.flaws.front()));
        return;
    }
    if (room.asDrawn.oddity) {
        set.warnings.push_back(fmt::format("{}: {}.", room.name, *room.asDrawn.oddity));
    }
    for (const Cell way : CellRange{{rule.rotate ? 4 : 1, rule.mirror ? 2 : 1}}) {
        RoomSprite sprite = spriteOf(drawing, {way.x, way.y == 1}, set.nodeTypes);
        sprite.room = index;
        const auto isTwin = [&](const RoomSprite& other) { return looksTheSame(sprite, other); };
        if (room.art ||
            std::ranges::none_of(std::span(set.sprites).last(room.spriteCount), isTwin)) {
            set.sprites.push_back(std::move(sprite));
            ++room.spriteCount;
        }
    }
}

std::string digestOf(std::span<const RoomDrawing> drawings, const RoomRules& rules) {
    Digest digest;
    for (const RoomDrawing& room : drawings) {
        digest.add(room.name).add(room.tiles.width()).add(room.tiles.values()).add(room.artDigest);
        for (const DrawnNode& node : room.nodes) {
            digest.add(node.type).add(node.cell.x).add(node.cell.y);
        }
    }
    return digest.add(rules.digest()).text();
}

Result<std::shared_ptr<Asset>> decode(AssetFolder& folder) {
    SEEDSCOPE_TRY(palette, readOptional(folder, paletteName, "{}", Palette::parse));
    SEEDSCOPE_TRY(drawings, readRoomFiles(folder, palette));
    const std::vector<std::string> names = namesOf(drawings, &RoomDrawing::name);
    SEEDSCOPE_TRY(rules, readOptional(folder, RoomRules::fileName, "", [&](std::string_view text) {
                      return RoomRules::parse(text, names);
                  }));
    auto set = std::make_shared<RoomSet>();
    set->nodeTypes = nodeTypesOf(palette, drawings);
    if (drawings.size() > RoomSet::mostRooms || set->nodeTypes.size() > mostNodeTypes) {
        return badInput("it holds more than the limit of {} rooms and {} types of node.",
                        RoomSet::mostRooms, mostNodeTypes);
    }
    set->digest = digestOf(drawings, rules);
    set->palette = std::move(palette);
    set->rules = std::move(rules);
    for (const RoomDrawing& drawing : drawings) {
        addRoom(*set, drawing);
    }
    set->warnings.insert(set->warnings.end(), set->rules.warnings.begin(),
                         set->rules.warnings.end());
    return set;
}

} // namespace

const AssetType roomSetAsset = {.bundle = "rooms",
                                .mostFiles = std::size_t{2} * RoomSet::mostRooms,
                                .wants =
                                    [](std::string_view name) {
                                        return isRoomFile(name) || lowered(name) == paletteName ||
                                               lowered(name) == RoomRules::fileName;
                                    },
                                .decode = decode};

Param roomSetParam(const std::string& initial) {
    return {"room_set",
            "Room set",
            "Rooms",
            AssetParam{initial, &roomSetAsset},
            "",
            "A folder of rooms: PNG sprites in which one pixel is one tile, or Tiled maps."};
}

Result<void> checkHasRooms(const RoomSet& set, const std::string& location) {
    if (!set.sprites.empty()) {
        return {};
    }
    return badInput("room_set: {} holds no usable room. {}", location,
                    set.rooms.empty()
                        ? "A room is a Tiled map, or a PNG in which one pixel is one tile."
                        : set.warnings.front());
}

} // namespace seedscope

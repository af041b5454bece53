#include "app/studio/rooms/room_folder.h"

#include "genlib/core/files.h"
#include "genlib/core/text.h"
#include "genlib/formats/held_assets.h"
#include "genlib/formats/png.h"
#include "genlib/formats/tiled/reader.h"
#include "genlib/generators/dungeon/room_set.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <ranges>
#include <set>

namespace seedscope {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view rulesTemplate =
    "# Rules for the rooms of this folder. Remove the # before a line to use it.\n"
    "\n"
    "# Every room may be turned and mirrored.\n"
    "# [room *]\n"
    "# rotate = yes\n"
    "# mirror = yes\n"
    "\n"
    "# The room in hall.png: how likely it is, and how often it stands in one dungeon.\n"
    "# [room hall]\n"
    "# weight = 2\n"
    "# least = 1\n"
    "# most = 3\n"
    "# tags = boss\n"
    "\n"
    "# The rooms of a tag: anywhere, start, base, main path, dead end, last or secret.\n"
    "# [tag boss]\n"
    "# place = last\n"
    "# most = 1\n";

Result<AssetFolder> openRooms(const std::string& location, const AssetFilesPointer& held) {
    return held ? AssetFolder::open(roomSetAsset, held) : AssetFolder::open(roomSetAsset, location);
}

const std::string* findInAnyCase(const AssetFolder& folder, std::string_view name) {
    const auto found = std::ranges::find(folder.names(), name, lowered);
    return found == folder.names().end() ? nullptr : &*found;
}

/// How the generator understands a room that was not drawn as pixels.
Sprite pixelsOf(const RoomSprite& room, const RoomSet& set) {
    Sprite sprite(room.size().x, room.size().y, noInk);
    for (const Cell cell : cellsOf(sprite)) {
        if (room.tiles[cell] != tile::outside) {
            sprite[cell] = inkOf(room.tiles[cell] == tile::wall ? "wall" : "floor", set.palette);
        }
    }
    for (const Door& doorway : room.doorways) {
        for (int i = 0; i < doorway.width; ++i) {
            sprite[doorway.start + alongWall(doorway.side) * i] = inkOf("connector", set.palette);
        }
    }
    for (const Node& node : room.nodes) {
        if (const PaletteEntry* entry = set.palette.find(set.nodeTypes[node.type].name)) {
            sprite[node.cell] = entry->colour;
        }
    }
    return sprite;
}

RoomFile readSprite(AssetFolder& folder, const std::string& name, const Palette& palette) {
    const Result<std::string> png = folder.read(name);
    return png ? decodeRoom(name, *png, palette)
               : RoomFile{.name = name, .problem = png.error().message};
}

std::vector<RoomFile> roomsOf(const RoomSet& set, AssetFolder& folder) {
    std::vector<RoomFile> rooms;
    rooms.reserve(set.rooms.size());
    for (const Room& room : set.rooms) {
        rooms.push_back(isSpriteFile(room.name) ? readSprite(folder, room.name, set.palette)
                                                : RoomFile{room.name, pixelsOf(room.asDrawn, set)});
    }
    return rooms;
}

/// Each file on its own, so that one bad room does not hide the others.
std::vector<RoomFile> salvageRooms(AssetFolder& folder, const Palette& palette) {
    std::set<std::string> usedByMaps;
    const auto readUsed = [&](const std::string& path) {
        usedByMaps.insert(path);
        return folder.read(path);
    };
    tiled::Reader maps(readUsed, RoomDrawing::longestSide);
    std::vector<RoomFile> rooms;
    for (const std::string& name : folder.names()) {
        if (isSpriteFile(name)) {
            rooms.push_back(readSprite(folder, name, palette));
        } else if (isRoomFile(name)) {
            const auto map = maps.read(name);
            rooms.push_back({.name = name, .problem = map ? "" : map.error().message});
        }
    }
    // A tileset's image is no room, and must never be offered for repainting.
    std::erase_if(rooms, [&](const RoomFile& room) {
        return isSpriteFile(room.name) && usedByMaps.contains(room.name);
    });
    return rooms;
}

QString stemOf(const std::string& name) {
    return QFileInfo(QString::fromStdString(name)).completeBaseName();
}

bool isTaken(const QString& stem, const std::vector<RoomFile>& rooms) {
    return std::ranges::any_of(rooms, [&](const RoomFile& room) {
        return stemOf(room.name).compare(stem, Qt::CaseInsensitive) == 0;
    });
}

} // namespace

std::string roomSetOf(const Recipe& recipe) {
    const auto value = recipe.values.find(roomSetKey);
    return value == recipe.values.end() ? std::string() : toText(value->second);
}

bool isSpriteFile(const std::string& name) {
    return lowered(name).ends_with(".png");
}

RoomFile decodeRoom(const std::string& name, std::string_view png, const Palette& palette) {
    Result<Sprite> sprite = decodePng(png, RoomDrawing::longestSide);
    if (!sprite) {
        return {.name = name, .problem = sprite.error().message};
    }
    RoomFile room = {name, std::move(*sprite)};
    if (const std::vector<Cell> strays = strayPixels(room.sprite, palette); !strays.empty()) {
        room.problem = palette.describeStray(strays[0], room.sprite[strays[0]]);
        if (strays.size() > 1) {
            room.problem += fmt::format(" {} pixels are crossed out.", strays.size());
        }
    }
    return room;
}

RoomFolder RoomFolder::read(const std::string& location, AssetCache& assets,
                            const AssetFilesPointer& held) {
    RoomFolder result = {location, held};
    Result<AssetFolder> folder = openRooms(location, held);
    if (!folder) {
        return result;
    }
    if (const std::string* name = findInAnyCase(*folder, "palette.json")) {
        result.palette = folder->read(*name).and_then(Palette::parse).value_or(result.palette);
    }
    const Result<AssetPointer> set = assets.load(roomSetAsset, location, held);
    result.rooms = set ? roomsOf(static_cast<const RoomSet&>(**set), *folder)
                       : salvageRooms(*folder, result.palette);
    for (RoomFile& room : result.rooms) {
        room.thumbnail = thumbnailOf(room.sprite, result.palette, 2 * thumbnailSide);
    }
    return result;
}

const RoomFile* RoomFolder::find(const std::string& name) const {
    const auto room = std::ranges::find(rooms, name, &RoomFile::name);
    return room == rooms.end() ? nullptr : &*room;
}

Result<std::string> RoomFolder::fileNameFor(const QString& typed) const {
    constexpr int longest = 60;
    static const QRegularExpression unsafe(
        R"(^\.|[/\\:*?"<>|\p{C}]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$))",
        QRegularExpression::CaseInsensitiveOption);
    QString stem = typed.trimmed();
    stem.chop(isSpriteFile(stem.toStdString()) ? 4 : 0);
    if (stem.isEmpty() || stem.size() > longest || stem.contains(unsafe)) {
        return badInput("{} cannot name a file on every system. Use up to {} letters, digits, "
                        "spaces, - and _.",
                        inQuotes(stem.toStdString()), longest);
    }
    if (isTaken(stem, rooms)) {
        return badInput("There is a room named {} already. {} is free.",
                        inQuotes(stem.toStdString()), inQuotes(freeName(stem).toStdString()));
    }
    return stem.toStdString() + ".png";
}

QString RoomFolder::freeName(const QString& stem) const {
    QString name = stem;
    for (int number = 2; isTaken(name, rooms); ++number) {
        name = stem + '_' + QString::number(number);
    }
    return name;
}

bool lacksUsableRoom(const Recipe& recipe, AssetCache& assets) {
    const std::string location = roomSetOf(recipe);
    if (location.empty()) {
        return false;
    }
    const Result<AssetPointer> set = assets.load(roomSetAsset, location, recipe.held(roomSetKey));
    return set && static_cast<const RoomSet&>(**set).sprites.empty();
}

Result<void> makeEmptyFolder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (!error && !fs::is_empty(folder, error)) {
        return badInput("{} is not empty. Name a new folder.", folder.string());
    }
    if (error) {
        return badInput("cannot make {}: {}.", folder.string(), error.message());
    }
    return {};
}

Result<void> copyRoomSet(const std::string& location, const fs::path& folder,
                         const AssetFilesPointer& held) {
    SEEDSCOPE_TRY(source, openRooms(location, held));
    SEEDSCOPE_CHECK(makeEmptyFolder(folder));
    for (const std::string& name : source.names()) {
        SEEDSCOPE_TRY(bytes, source.read(name));
        SEEDSCOPE_CHECK(writeFile(folder / name, bytes));
    }
    return {};
}

Result<std::string> copyRoomsOf(const Recipe& recipe, const fs::path& folder) {
    const AssetFilesPointer held = recipe.held(roomSetKey);
    if (!held || std::ranges::equal(std::views::keys(held->bytes), held->names)) {
        SEEDSCOPE_CHECK(copyRoomSet(roomSetOf(recipe), folder, held));
        return folder.string();
    }
    SEEDSCOPE_CHECK(makeEmptyFolder(folder));
    return unpackAssets(recipe, folder / "captured").map(roomSetOf);
}

Recipe withoutDemandsOnRooms(Recipe recipe) {
    for (const Param& param : recipe.params()) {
        const std::string& key = param.key;
        if (key == "base") {
            recipe.set(key, "free");
        } else if (key.starts_with("spawn.") || key.starts_with("props.") || key == "locks" ||
                   key == "secret_rooms" || key == "exit_distance") {
            recipe.set(key, toText(param.initial()));
        }
    }
    return recipe;
}

Result<fs::path> ensureRulesFile(const std::string& location) {
    SEEDSCOPE_TRY(folder, within(location, AssetFolder::open(roomSetAsset, location)));
    if (const std::string* name = findInAnyCase(folder, RoomRules::fileName)) {
        return fs::path(location) / *name;
    }
    fs::path file = fs::path(location) / RoomRules::fileName;
    SEEDSCOPE_CHECK(writeFile(file, rulesTemplate));
    return file;
}

} // namespace seedscope

#pragma once

#include "genlib/core/recipe.h"
#include "widgets/sprite/sprite.h"

// What the room editor does with the folder of a room set, apart from painting.
namespace seedscope {

inline constexpr const char* roomSetKey = "room_set";

struct RoomFile {
    std::string name;
    Sprite sprite;       ///< Empty if the file cannot be read.
    std::string problem; ///< Why the file keeps the set from loading.
    QImage thumbnail;
};

/// As much of a room set as can be read, since an editor is needed most when it does not load.
struct RoomFolder {
    static constexpr int thumbnailSide = 44;

    static RoomFolder read(const std::string& location, AssetCache& assets,
                           const AssetFilesPointer& held = nullptr);

    std::string location;
    AssetFilesPointer held; ///< A capture's files, which stand in for the folder.
    Palette palette = Palette::standard();
    std::vector<RoomFile> rooms;

    [[nodiscard]] const RoomFile* find(const std::string& name) const;

    /// The file for a name that a user typed, if every system allows it and no room has it.
    [[nodiscard]] Result<std::string> fileNameFor(const QString& typed) const;

    /// `stem`, or else the first of `stem_2`, `stem_3` and so on that no room has.
    [[nodiscard]] QString freeName(const QString& stem) const;
};

/// Its folder or `bundled:NAME`. Empty if the generator uses no rooms.
std::string roomSetOf(const Recipe& recipe);

/// Any other room is a Tiled map.
bool isSpriteFile(const std::string& name);

RoomFile decodeRoom(const std::string& name, std::string_view png, const Palette& palette);

/// Whether the set loads, but has no room with a doorway yet.
bool lacksUsableRoom(const Recipe& recipe, AssetCache& assets);

/// Refuses a folder that holds anything.
Result<void> makeEmptyFolder(const std::filesystem::path& folder);

Result<void> copyRoomSet(const std::string& location, const std::filesystem::path& folder,
                         const AssetFilesPointer& held = nullptr);

/// Copies the recipe's rooms, bundled or held, into an empty folder. Gives the folder that then has
/// them, which lies deeper if they use files around them.
Result<std::string> copyRoomsOf(const Recipe& recipe, const std::filesystem::path& folder);

/// The recipe without its spawns, and without what only its present rooms may be able to meet.
Recipe withoutDemandsOnRooms(Recipe recipe);

/// The folder's `rooms.txt`. If there is none, writes one that is all comments.
Result<std::filesystem::path> ensureRulesFile(const std::string& location);

} // namespace seedscope

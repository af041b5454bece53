#pragma once

#include "genlib/generators/dungeon/room_rules.h"
#include "genlib/generators/dungeon/room_sprite.h"

namespace seedscope {

struct Room {
    std::string name;
    RoomSprite asDrawn; ///< If it has flaws, the room is left out of every dungeon.
    std::vector<std::string> tags;
    std::shared_ptr<const RoomArt> art;
    int spriteCount = 0; ///< Its different orientations.
};

struct RoomSet : Asset {
    static constexpr int mostRooms = 1024;

    Palette palette;
    RoomRules rules;
    std::vector<Room> rooms;           ///< In name order.
    std::vector<RoomSprite> sprites;   ///< Each allowed orientation of each room that has no flaw.
    std::vector<MarkerType> nodeTypes; ///< The palette's, and any others that rooms have.

    [[nodiscard]] const Room& roomOf(int sprite) const { return rooms[sprites[sprite].room]; }
    [[nodiscard]] const RoomRule& ruleOf(int sprite) const {
        return rules.rooms[sprites[sprite].room];
    }

    /// A room that may be turned is no likelier than one that may not.
    [[nodiscard]] double weightOf(int sprite) const {
        return ruleOf(sprite).weight / roomOf(sprite).spriteCount;
    }
};

/// A folder of rooms, with an optional `palette.json` and `rooms.txt`.
extern const AssetType roomSetAsset;

/// `room_set`.
Param roomSetParam(const std::string& initial);

/// A set with no usable room still loads, so that an editor can show what is wrong with it.
Result<void> checkHasRooms(const RoomSet& set, const std::string& location);

} // namespace seedscope

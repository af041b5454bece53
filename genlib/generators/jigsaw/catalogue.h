#pragma once

#include "genlib/generators/dungeon/room_set.h"
#include "genlib/generators/jigsaw/footprint.h"

#include <functional>

namespace seedscope {

/// What growth asks of a sprite, worked out once.
struct Piece {
    Silhouette silhouette;
    Place place = Place::Anywhere;
    TagMask tags = 0;
    TagMask apartFrom = 0;
    bool onlyIfRequired = false; ///< Its weight is 0.
    int doorways = 0;
    std::array<int, 4> doorwaysBySide{};
    std::vector<int> limits; ///< Those that it counts towards.
    std::vector<int> nodesByType;

    [[nodiscard]] bool isFor(Place wanted) const { return place == wanted && !onlyIfRequired; }
    [[nodiscard]] int doorwaysTo(Side side) const { return doorwaysBySide[static_cast<int>(side)]; }
    [[nodiscard]] bool countsTowards(int limit) const {
        return std::ranges::count(limits, limit) > 0;
    }

    [[nodiscard]] bool mayJoin(const Piece& other) const {
        return (apartFrom & other.tags) == 0 && (other.apartFrom & tags) == 0;
    }
};

/// The quota of a room or of a tag.
struct Limit {
    std::string name; ///< Such as "crypt.png" or "a room tagged 'shop'".
    Quota quota;
    Place place = Place::Anywhere; ///< Where its rooms stand, if they all agree.
};

/// One way to enter one sprite.
struct Entry {
    int sprite = 0;
    int doorway = 0;
    double weight = 0;
    double weightSoFar = 0; ///< With those before it in its list.
};

/// A room set, indexed by the doorways that each room can be joined to.
class Catalogue {
public:
    explicit Catalogue(std::shared_ptr<const RoomSet> roomSet);

    std::shared_ptr<const RoomSet> set;
    std::vector<Piece> pieces; ///< One for each sprite.
    std::vector<Limit> limits;

    /// The doorways of equal width that face this one.
    [[nodiscard]] std::span<const Entry> partnersOf(const Door& doorway) const;

    /// Where the sprite's corner goes for the entry to meet `doorway`.
    [[nodiscard]] Cell cornerFor(const Entry& entry, const Door& doorway) const {
        return doorway.start + stepTowards(doorway.side) -
               set->sprites[entry.sprite].doorways[entry.doorway].start;
    }

    [[nodiscard]] bool hasRoomsFor(Place place) const {
        return std::ranges::any_of(pieces,
                                   [place](const Piece& piece) { return piece.isFor(place); });
    }

private:
    void addLimit(std::string name, Quota quota, const std::function<bool(int sprite)>& counts);

    std::vector<std::vector<Entry>> entries_; ///< By width and side.
};

} // namespace seedscope

#pragma once

#include "genlib/core/random.h"
#include "genlib/generators/dungeon/floor_plan.h"
#include "genlib/generators/jigsaw/catalogue.h"

namespace seedscope {

/// A doorway of a placed room.
struct Doorway {
    Door door;
    DoorEnd end;
    bool open = true; ///< Neither joined yet, nor on a room that has to be a dead end.
};

/// One try at a dungeon: the rooms placed so far, and the doorways that they offer.
class Assembly {
public:
    /// How a room came to stand where it does.
    struct Origin {
        int parent = -1;
        int door = -1; ///< From its parent.
        int firstDoorway = 0;
    };

    Assembly(const Catalogue& catalogue, Random random);

    [[nodiscard]] const Catalogue& catalogue() const { return *catalogue_; }
    [[nodiscard]] Random& random() { return random_; }
    [[nodiscard]] FloorPlan& plan() { return plan_; }
    [[nodiscard]] const FloorPlan& plan() const { return plan_; }
    [[nodiscard]] int count() const { return static_cast<int>(plan_.rooms.size()); }
    [[nodiscard]] const std::vector<Doorway>& doorways() const { return doorways_; }
    [[nodiscard]] const Origin& originOf(int room) const { return origins_[room]; }
    [[nodiscard]] const Piece& pieceOf(int room) const {
        return catalogue_->pieces[plan_.rooms[room].sprite];
    }

    /// The indices of a room's open doorways, or with no room those of all, in a random order.
    std::vector<int> openDoorways(std::optional<int> room = {});

    /// How many more rooms a limit needs.
    [[nodiscard]] int missing(int limit) const {
        return std::max(catalogue_->limits[limit].quota.least - counts_[limit], 0);
    }

    /// How many more rooms all the limits of a place need.
    [[nodiscard]] int missing(Place place) const;

    /// Whether the piece would help a limit that still needs rooms.
    [[nodiscard]] bool isMissing(const Piece& piece) const {
        return std::ranges::any_of(piece.limits, [this](int limit) { return missing(limit) > 0; });
    }

    [[nodiscard]] bool hasQuotaFor(const Piece& piece) const {
        return std::ranges::all_of(piece.limits, [this](int limit) {
            return counts_[limit] < catalogue_->limits[limit].quota.most;
        });
    }

    [[nodiscard]] bool fits(int sprite, Cell corner) const {
        return footprint_.fits(catalogue_->pieces[sprite].silhouette, corner);
    }

    void placeFirst(int sprite);

    /// Joins a room for which `wanted(piece)` holds, drawn by weight among those that fit.
    template <class Wanted>
    bool attach(int doorway, Phase phase, const Wanted& wanted);

    /// The caller has seen to it that the entry fits.
    void attachEntry(int doorway, const Entry& entry, Phase phase);

    /// Makes a door of two doorways that meet.
    void join(int near, int far, std::uint8_t kind = tile::door);

    /// Why nothing more could be joined at these doorways.
    [[nodiscard]] std::string whyStuck(std::span<const int> stuck) const;

private:
    void place(int sprite, Cell corner, Phase phase, int parent);
    const Entry& draw(std::span<const Entry> entries);

    const Catalogue* catalogue_;
    Random random_;
    FloorPlan plan_;
    Footprint footprint_;
    std::vector<Doorway> doorways_;
    std::vector<Origin> origins_;
    std::vector<int> counts_; ///< For each limit.
};

template <class Wanted>
bool Assembly::attach(int doorway, Phase phase, const Wanted& wanted) {
    const Door door = doorways_[doorway].door;
    const std::span<const Entry> entries = catalogue_->partnersOf(door);
    // Every room has a doorway tile and floor behind it.
    const Cell out = stepTowards(door.side);
    if (entries.empty() || footprint_.isTaken(door.start + out) ||
        footprint_.isTaken(door.start + out * 2)) {
        return false;
    }
    const Piece& from = pieceOf(doorways_[doorway].end.room);
    const auto works = [&](const Entry& entry) {
        const Piece& piece = catalogue_->pieces[entry.sprite];
        return wanted(piece) && piece.mayJoin(from) && hasQuotaFor(piece) &&
               fits(entry.sprite, catalogue_->cornerFor(entry, door));
    };
    // A few draws mostly do. Going through them all gives the same odds, and a sure answer.
    constexpr int quickDraws = 8;
    const Entry* chosen = nullptr;
    for (int i = 0; i < quickDraws && chosen == nullptr; ++i) {
        const Entry& entry = draw(entries);
        chosen = works(entry) ? &entry : nullptr;
    }
    double weightSoFar = 0;
    for (const Entry& entry : chosen == nullptr ? entries : std::span<const Entry>()) {
        if (works(entry)) {
            weightSoFar += entry.weight;
            chosen = random_.unit() * weightSoFar < entry.weight ? &entry : chosen;
        }
    }
    if (chosen != nullptr) {
        attachEntry(doorway, *chosen, phase);
    }
    return chosen != nullptr;
}

} // namespace seedscope

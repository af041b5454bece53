#include "genlib/generators/jigsaw/assembly.h"

namespace seedscope {

Assembly::Assembly(const Catalogue& catalogue, Random random)
    : catalogue_(&catalogue), random_(random), plan_{.set = catalogue.set},
      counts_(catalogue.limits.size()) {
    constexpr std::size_t usualRooms = 64;
    plan_.rooms.reserve(usualRooms);
    plan_.doors.reserve(usualRooms);
    origins_.reserve(usualRooms);
    doorways_.reserve(4 * usualRooms);
}

std::vector<int> Assembly::openDoorways(std::optional<int> room) {
    const int first = room ? origins_[*room].firstDoorway : 0;
    const int count = room ? pieceOf(*room).doorways : static_cast<int>(doorways_.size());
    std::vector<int> open;
    open.reserve(count);
    for (int doorway = first; doorway < first + count; ++doorway) {
        if (doorways_[doorway].open) {
            open.push_back(doorway);
        }
    }
    random_.shuffle(std::span(open));
    return open;
}

int Assembly::missing(Place place) const {
    int rooms = 0;
    for (int limit = 0; limit < std::ssize(counts_); ++limit) {
        rooms += catalogue_->limits[limit].place == place ? missing(limit) : 0;
    }
    return rooms;
}

const Entry& Assembly::draw(std::span<const Entry> entries) {
    const double at = random_.unit() * entries.back().weightSoFar;
    return *std::ranges::lower_bound(entries, at, {}, &Entry::weightSoFar);
}

void Assembly::placeFirst(int sprite) {
    place(sprite, {}, Phase::Base, -1);
}

void Assembly::attachEntry(int doorway, const Entry& entry, Phase phase) {
    place(entry.sprite, catalogue_->cornerFor(entry, doorways_[doorway].door), phase,
          doorways_[doorway].end.room);
    origins_.back().door = static_cast<int>(plan_.doors.size());
    join(doorway, origins_.back().firstDoorway + entry.doorway,
         phase == Phase::Secret ? tile::secretDoor : tile::door);
}

void Assembly::join(int near, int far, std::uint8_t kind) {
    plan_.doors.push_back({doorways_[near].end, doorways_[far].end, kind});
    doorways_[near].open = false;
    doorways_[far].open = false;
}

void Assembly::place(int sprite, Cell corner, Phase phase, int parent) {
    const Piece& piece = catalogue_->pieces[sprite];
    const int room = count();
    plan_.rooms.push_back({sprite, corner, phase});
    plan_.bounds.add(corner);
    plan_.bounds.add(corner + piece.silhouette.size - Cell{1, 1});
    origins_.push_back({.parent = parent, .firstDoorway = static_cast<int>(doorways_.size())});
    footprint_.take(piece.silhouette, corner);
    for (const int limit : piece.limits) {
        ++counts_[limit];
    }
    const bool deadEnd =
        phase == Phase::Secret || piece.place == Place::DeadEnd || piece.place == Place::Last;
    for (int doorway = 0; doorway < piece.doorways; ++doorway) {
        doorways_.push_back({plan_.doorwayAt({room, doorway}), {room, doorway}, !deadEnd});
    }
}

std::string Assembly::whyStuck(std::span<const int> stuck) const {
    const auto nameOfDoorway = [this](int index) {
        const auto& [door, end, open] = doorways_[index];
        return fmt::format("the {}-wide doorway of {}", door.width,
                           plan_.set->roomOf(plan_.rooms[end.room].sprite).name);
    };
    for (const int index : stuck) {
        const Door& door = doorways_[index].door;
        if (catalogue_->partnersOf(door).empty()) {
            return fmt::format("{} has no partner: it faces {}, and no room has one of that width "
                               "that faces {}. Draw one, or let rooms rotate in rooms.txt",
                               nameOfDoorway(index), nameOf(door.side),
                               nameOf(opposite(door.side)));
        }
    }
    for (const int index : stuck) {
        const auto isAllowed = [&](const Entry& entry) {
            const Piece& piece = catalogue_->pieces[entry.sprite];
            return piece.isFor(Place::Anywhere) && hasQuotaFor(piece) &&
                   piece.mayJoin(pieceOf(doorways_[index].end.room));
        };
        if (std::ranges::none_of(catalogue_->partnersOf(doorways_[index].door), isAllowed)) {
            return fmt::format("every room that could join {} has reached its 'most' in rooms.txt, "
                               "or may not stand there",
                               nameOfDoorway(index));
        }
    }
    if (stuck.empty()) {
        return fmt::format("no doorway was left open after {}. Add rooms with more doorways",
                           plan_.set->roomOf(plan_.rooms.back().sprite).name);
    }
    return fmt::format("no room that may stand there has space behind {}, or behind any other. "
                       "Add small rooms with several doorways, or loosen rooms.txt",
                       nameOfDoorway(stuck.front()));
}

} // namespace seedscope

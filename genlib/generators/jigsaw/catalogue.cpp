#include "genlib/generators/jigsaw/catalogue.h"

#include "genlib/core/text.h"

namespace seedscope {
namespace {

std::size_t indexOf(int width, Side side) {
    return std::size_t{4} * width + static_cast<int>(side);
}

} // namespace

Catalogue::Catalogue(std::shared_ptr<const RoomSet> roomSet) : set(std::move(roomSet)) {
    for (int index = 0; index < std::ssize(set->sprites); ++index) {
        const RoomSprite& sprite = set->sprites[index];
        const RoomRule& rule = set->ruleOf(index);
        Piece& piece = pieces.emplace_back(Piece{Silhouette(sprite.tiles), rule.place, rule.tags,
                                                 rule.apartFrom, rule.weight == 0,
                                                 static_cast<int>(sprite.doorways.size())});
        piece.nodesByType.resize(set->nodeTypes.size());
        for (const Node& node : sprite.nodes) {
            ++piece.nodesByType[node.type];
        }
        // A room with many doorways is no likelier than one with few.
        constexpr double faintest = 1e-9;
        const double weight = std::max(set->weightOf(index) / piece.doorways, faintest);
        for (int doorway = 0; doorway < piece.doorways; ++doorway) {
            const auto [start, width, side] = sprite.doorways[doorway];
            ++piece.doorwaysBySide[static_cast<int>(side)];
            entries_.resize(std::max(entries_.size(), indexOf(width, side) + 1));
            std::vector<Entry>& list = entries_[indexOf(width, side)];
            list.push_back(
                {index, doorway, weight, weight + (list.empty() ? 0 : list.back().weightSoFar)});
        }
    }
    for (int room = 0; room < std::ssize(set->rooms); ++room) {
        addLimit(set->rooms[room].name, set->rules.rooms[room].quota,
                 [&](int sprite) { return set->sprites[sprite].room == room; });
    }
    for (const TagRule& tag : set->rules.tags) {
        addLimit("a room tagged " + inQuotes(tag.name), tag.quota,
                 [&, mask = set->rules.maskOf(tag.name)](int sprite) {
                     return (pieces[sprite].tags & mask) != 0;
                 });
    }
}

void Catalogue::addLimit(std::string name, Quota quota, const std::function<bool(int)>& counts) {
    if (quota == Quota()) {
        return;
    }
    std::optional<Place> place;
    for (int sprite = 0; sprite < std::ssize(pieces); ++sprite) {
        if (counts(sprite)) {
            pieces[sprite].limits.push_back(static_cast<int>(limits.size()));
            place = place.value_or(pieces[sprite].place) == pieces[sprite].place
                        ? pieces[sprite].place
                        : Place::Anywhere;
        }
    }
    limits.push_back({std::move(name), quota, place.value_or(Place::Anywhere)});
}

std::span<const Entry> Catalogue::partnersOf(const Door& doorway) const {
    const std::size_t index = indexOf(doorway.width, opposite(doorway.side));
    return index < entries_.size() ? std::span(entries_[index]) : std::span<const Entry>();
}

} // namespace seedscope

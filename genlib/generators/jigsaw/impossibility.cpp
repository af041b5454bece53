#include "genlib/generators/jigsaw/impossibility.h"

namespace seedscope {
namespace {

std::optional<std::string> whyNever(const Catalogue& catalogue, const JigsawRules& rules,
                                    int sprite) {
    const Piece& piece = catalogue.pieces[sprite];
    const std::string& name = catalogue.set->roomOf(sprite).name;
    const std::vector<Door>& doorways = catalogue.set->sprites[sprite].doorways;
    const auto hasPartner = [&](const Door& doorway) {
        return std::ranges::any_of(catalogue.partnersOf(doorway), [&](const Entry& entry) {
            return catalogue.pieces[entry.sprite].place != Place::Last;
        });
    };
    if (std::ranges::none_of(doorways, hasPartner)) {
        return fmt::format("the {}-wide doorway of {} has no partner. Draw a room with one of that "
                           "width that faces it",
                           doorways.front().width, name);
    }
    if (piece.place == Place::MainPath && piece.doorways < 2) {
        return fmt::format("{} has one doorway, and a room on the main path needs two", name);
    }
    if (piece.place == Place::Secret && rules.secretRooms == 0) {
        return fmt::format("{} stands only behind a secret door, and secret_rooms is 0", name);
    }
    return std::nullopt;
}

/// The reason of the first of the sprites, if each has one.
std::optional<std::string> whyNone(const Catalogue& catalogue, const JigsawRules& rules,
                                   const auto& isWanted) {
    std::optional<std::string> first;
    for (int sprite = 0; sprite < std::ssize(catalogue.pieces); ++sprite) {
        if (isWanted(catalogue.pieces[sprite])) {
            const std::optional<std::string> reason = whyNever(catalogue, rules, sprite);
            if (!reason) {
                return std::nullopt;
            }
            first = first.value_or(*reason);
        }
    }
    return first;
}

} // namespace

std::optional<std::string> findImpossibility(const Catalogue& catalogue, const JigsawRules& rules) {
    if (const auto reason = whyNone(
            catalogue, rules, [](const Piece& piece) { return piece.place == Place::Last; })) {
        return "the last room cannot be placed: " + *reason;
    }
    for (int limit = 0; limit < std::ssize(catalogue.limits); ++limit) {
        const auto counts = [limit](const Piece& piece) { return piece.countsTowards(limit); };
        if (catalogue.limits[limit].quota.least == 0) {
            continue;
        }
        const std::optional<std::string> reason = std::ranges::none_of(catalogue.pieces, counts)
                                                      ? "the set has no such room that is usable"
                                                      : whyNone(catalogue, rules, counts);
        if (reason) {
            return fmt::format("rooms.txt requires {}, but {}", catalogue.limits[limit].name,
                               *reason);
        }
    }
    return std::nullopt;
}

} // namespace seedscope

#pragma once

#include "genlib/core/geometry.h"
#include "genlib/core/result.h"

#include <optional>
#include <span>
#include <vector>

namespace seedscope {

/// One bit for each tag of a room set.
using TagMask = std::uint64_t;

/// How often a room, or all the rooms of a tag together, may stand in one dungeon.
struct Quota {
    static constexpr int unlimited = 1000000;

    int least = 0;
    int most = unlimited;

    friend bool operator==(Quota, Quota) = default;
};

enum class Place { Anywhere, Start, Base, MainPath, DeadEnd, Last, Secret };

struct RoomRule {
    double weight = 1;
    Quota quota;
    bool rotate = false;
    bool mirror = false;
    TagMask tags = 0;
    Place place = Place::Anywhere; ///< From its tags.
    TagMask apartFrom = 0;         ///< From its tags.
};

struct TagRule {
    std::string name;
    Quota quota;
    Place place = Place::Anywhere;
    TagMask apartFrom = 0;
};

struct BaseStep {
    enum class Kind {
        Arm,  ///< A row of rooms from the first room.
        Then, ///< A row from the end of the row before.
        Join, ///< From the end of the row before, back into the first room.
    };

    Kind kind = Kind::Arm;
    Side side = Side::North; ///< Where a row heads, or the first room's side that a join enters.
    int least = 1;
    int most = 1;
    bool percent = false; ///< Whether those are shares of all rooms.
    std::string tag;
};

/// The rooms that are laid before free growth begins.
struct BaseLayout {
    std::string name;
    std::string startTag;
    std::vector<BaseStep> steps;
};

/// What `rooms.txt` says. `docs/room-sets.md` describes the file.
struct RoomRules {
    static constexpr std::string_view fileName = "rooms.txt";

    /// Begins with the standard base layouts, which `text` may replace.
    static Result<RoomRules> parse(std::string_view text, std::span<const std::string> roomNames);

    std::vector<RoomRule> rooms; ///< One for each name.
    std::vector<TagRule> tags;
    std::vector<BaseLayout> bases;
    std::vector<std::string> warnings;

    /// 0 if there is no such tag.
    [[nodiscard]] TagMask maskOf(std::string_view tag) const;
    [[nodiscard]] std::vector<std::string> tagNames(TagMask mask) const;

    /// Whether the room, or one of its tags, has a quota, a place or neighbours to avoid.
    [[nodiscard]] bool isConstrained(const RoomRule& room) const;

    /// Changes with the meaning, and not with comments or spacing.
    [[nodiscard]] std::string digest() const;
};

} // namespace seedscope

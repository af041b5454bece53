#include "genlib/generators/dungeon/room_rules.h"

#include "genlib/core/bundled_files.h"
#include "genlib/core/digest.h"
#include "genlib/core/param.h"
#include "genlib/core/text.h"
#include "genlib/formats/sections.h"

#include <fnmatch.h>

#include <bit>
#include <functional>

namespace seedscope {
namespace {

using Names = std::vector<std::string>;

constexpr std::size_t mostTags = 64;
constexpr std::size_t mostSteps = 64;

const Names& placeNames() {
    static const Names names = {"anywhere", "start", "base",  "main path",
                                "dead end", "last",  "secret"};
    return names;
}

TagMask bitOfTag(std::size_t index) {
    return TagMask{1} << index;
}

/// Checked and explained like any parameter.
template <class Held, class Type>
Result<Held> valueOf(const Setting& setting, const Type& type) {
    return Param{.key = setting.key, .type = type}.parse(setting.value).map([](const Value& value) {
        return std::get<Held>(value);
    });
}

Result<void> readFlag(const Setting& setting, bool& flag) {
    const Names words = {"yes", "no", "true", "false", "on", "off"};
    SEEDSCOPE_TRY(word, valueOf<std::string>(setting, ChoiceParam{"", words}));
    flag = (std::ranges::find(words, word) - words.begin()) % 2 == 0;
    return {};
}

Result<void> readQuota(const Setting& setting, Quota& quota) {
    SEEDSCOPE_TRY(count, valueOf<std::int64_t>(setting, IntegerParam{0, {0, Quota::unlimited}}));
    (setting.key == "least" ? quota.least : quota.most) = static_cast<int>(count);
    return {};
}

Result<void> checkKey(const Setting& setting, const Names& known) {
    if (std::ranges::count(known, setting.key) == 0) {
        return badInput("{}", unknownName("key", setting.key, known));
    }
    return {};
}

/// `3`, `2-4` or `60%`.
bool readCount(std::string_view word, BaseStep& step) {
    const bool percent = word.ends_with('%');
    const std::vector<std::string_view> ends =
        split(word.substr(0, word.size() - (percent ? 1 : 0)), '-');
    const std::optional<int> least = parseNumber<int>(ends.front());
    const std::optional<int> most = parseNumber<int>(ends.back());
    if (ends.size() > 2 || !least || !most || *least < 1 || *least > *most || *most > 100) {
        return false;
    }
    step.least = *least;
    step.most = *most;
    step.percent = percent;
    return true;
}

Result<void> readBaseSetting(const Setting& setting, BaseLayout& base) {
    SEEDSCOPE_CHECK(checkKey(setting, {"start", "arm", "then", "join"}));
    if (setting.key == "start") {
        base.startTag = setting.value;
        return {};
    }
    using enum BaseStep::Kind;
    BaseStep step{.kind = setting.key == "arm" ? Arm : setting.key == "then" ? Then : Join};
    int sides = 0;
    bool understood = true;
    for (const std::string_view word : wordsOf(setting.value)) {
        const auto* side = std::ranges::find(allSides, word, nameOf);
        if (side != std::end(allSides)) {
            step.side = *side;
            ++sides;
        } else if (word.front() >= '0' && word.front() <= '9') {
            understood = understood && step.kind != Join && readCount(word, step);
        } else {
            understood = understood && std::exchange(step.tag, word).empty();
        }
    }
    if (!understood || sides != 1) {
        return badInput("{} cannot be {}: write a direction{} and perhaps a tag, as in '{}'.",
                        setting.key, inQuotes(setting.value),
                        step.kind == Join ? "" : ", a number of rooms up to 100 or a share",
                        step.kind == Join ? "south corridor" : "north 2-4 corridor");
    }
    if (step.kind != Arm && (base.steps.empty() || base.steps.back().kind == Join)) {
        return badInput("'{}' goes on from a row of rooms: put an 'arm' before it.", setting.key);
    }
    if (base.steps.size() == mostSteps) {
        return badInput("a base has at most {} steps.", mostSteps);
    }
    base.steps.push_back(step);
    return {};
}

class Reader {
public:
    explicit Reader(std::span<const std::string> roomNames) : names_(roomNames) {
        rules_.rooms.resize(names_.size());
    }

    Result<void> read(std::string_view text) {
        baseTags_.clear(); // the standard bases suit any set
        SEEDSCOPE_TRY(sections, parseSections(text));
        for (const TextSection& section : sections) {
            SEEDSCOPE_TRY(apply, within(fmt::format("line {}", section.line), begin(section)));
            for (const Setting& setting : section.settings) {
                SEEDSCOPE_CHECK(within(fmt::format("line {}", setting.line), apply(setting)));
            }
        }
        return {};
    }

    Result<RoomRules> finish() && {
        TagMask used = 0;
        for (std::size_t i = 0; i < names_.size(); ++i) {
            SEEDSCOPE_CHECK(within(names_[i], inheritFromTags(rules_.rooms[i])));
            SEEDSCOPE_CHECK(within(names_[i], checkQuota(rules_.rooms[i].quota)));
            used |= rules_.rooms[i].tags;
        }
        for (std::size_t i = 0; i < rules_.tags.size(); ++i) {
            const TagRule& tag = rules_.tags[i];
            SEEDSCOPE_CHECK(within("tag " + inQuotes(tag.name), checkQuota(tag.quota)));
            if ((used & bitOfTag(i)) == 0) {
                warn(fmt::format("no room has the tag {}.", inQuotes(tag.name)));
            }
        }
        for (const auto& [line, tag] : baseTags_) {
            if ((used & rules_.maskOf(tag)) == 0) {
                warn(fmt::format("line {}: no room has the tag {}, so any room will do.", line,
                                 inQuotes(tag)));
            }
        }
        return std::move(rules_);
    }

private:
    using Apply = std::function<Result<void>(const Setting&)>;

    Result<Apply> begin(const TextSection& section) {
        if (section.name.empty() ||
            (section.kind != "room" && section.kind != "tag" && section.kind != "base")) {
            return badInput("a heading is [room NAME], [tag NAME] or [base NAME].");
        }
        if (section.kind == "tag") {
            SEEDSCOPE_TRY(mask, tagsOf(section.name));
            if (!std::has_single_bit(mask)) {
                return badInput("a tag is one word.");
            }
            return [this, index = std::countr_zero(mask)](const Setting& setting) {
                return readTagSetting(setting, index);
            };
        }
        if (section.kind == "base") {
            std::erase_if(rules_.bases,
                          [&](const BaseLayout& base) { return base.name == section.name; });
            rules_.bases.push_back({section.name});
            return [this](const Setting& setting) {
                BaseLayout& base = rules_.bases.back();
                return readBaseSetting(setting, base).map([&] {
                    const std::string& tag =
                        setting.key == "start" ? base.startTag : base.steps.back().tag;
                    if (!tag.empty()) {
                        baseTags_.emplace_back(setting.line, tag);
                    }
                });
            };
        }
        return [this, rooms = roomsNamed(section)](const Setting& setting) -> Result<void> {
            for (RoomRule* room : rooms) {
                SEEDSCOPE_CHECK(readRoomSetting(setting, *room));
            }
            return {};
        };
    }

    std::vector<RoomRule*> roomsNamed(const TextSection& section) {
        std::vector<RoomRule*> rooms;
        for (std::size_t i = 0; i < names_.size(); ++i) {
            const std::string name = lowered(names_[i]);
            for (const std::string& spelling : {name, name.substr(0, name.rfind('.'))}) {
                if (spelling == section.name ||
                    fnmatch(section.name.c_str(), spelling.c_str(), 0) == 0) {
                    rooms.push_back(&rules_.rooms[i]);
                    break;
                }
            }
        }
        if (rooms.empty()) {
            warn(
                fmt::format("line {}: no room is named {}.", section.line, inQuotes(section.name)));
        }
        return rooms;
    }

    Result<void> readRoomSetting(const Setting& setting, RoomRule& room) {
        SEEDSCOPE_CHECK(checkKey(setting, {"weight", "least", "most", "rotate", "mirror", "tags"}));
        if (setting.key == "weight") {
            return valueOf<double>(setting, RealParam{1, {0, 1000}}).map([&](double weight) {
                room.weight = weight;
            });
        }
        if (setting.key == "tags") {
            return tagsOf(setting.value).map([&](TagMask tags) { room.tags |= tags; });
        }
        if (setting.key == "rotate" || setting.key == "mirror") {
            return readFlag(setting, setting.key == "rotate" ? room.rotate : room.mirror);
        }
        return readQuota(setting, room.quota);
    }

    Result<void> readTagSetting(Setting setting, int index) {
        std::ranges::replace(setting.key, ' ', '_');
        SEEDSCOPE_CHECK(checkKey(setting, {"least", "most", "place", "apart_from"}));
        if (setting.key == "apart_from") {
            return tagsOf(setting.value).map([&](TagMask tags) {
                rules_.tags[index].apartFrom |= tags;
            });
        }
        if (setting.key == "place") {
            std::ranges::replace_if(
                setting.value, [](char c) { return c == '_' || c == '-'; }, ' ');
            SEEDSCOPE_TRY(name, valueOf<std::string>(setting, ChoiceParam{"", placeNames()}));
            rules_.tags[index].place =
                static_cast<Place>(std::ranges::find(placeNames(), name) - placeNames().begin());
            return {};
        }
        return readQuota(setting, rules_.tags[index].quota);
    }

    Result<TagMask> tagsOf(std::string_view words) {
        TagMask mask = 0;
        for (const std::string_view word : wordsOf(words)) {
            if (rules_.maskOf(word) == 0) {
                if (rules_.tags.size() == mostTags) {
                    return badInput("a room set has at most {} tags.", mostTags);
                }
                rules_.tags.push_back({std::string(word)});
            }
            mask |= rules_.maskOf(word);
        }
        return mask;
    }

    Result<void> inheritFromTags(RoomRule& room) const {
        for (std::size_t i = 0; i < rules_.tags.size(); ++i) {
            const TagRule& tag = rules_.tags[i];
            if ((room.tags & bitOfTag(i)) == 0) {
                continue;
            }
            room.apartFrom |= tag.apartFrom;
            if (tag.place != Place::Anywhere && room.place != Place::Anywhere &&
                tag.place != room.place) {
                return badInput("its tags place it both '{}' and '{}'. Take one off.",
                                placeNames()[static_cast<int>(room.place)],
                                placeNames()[static_cast<int>(tag.place)]);
            }
            room.place = std::max(room.place, tag.place);
        }
        return {};
    }

    static Result<void> checkQuota(Quota quota) {
        if (quota.least > quota.most) {
            return badInput("least ({}) is above most ({}).", quota.least, quota.most);
        }
        return {};
    }

    void warn(const std::string& text) {
        rules_.warnings.push_back(fmt::format("{}: {}", RoomRules::fileName, text));
    }

    std::span<const std::string> names_;
    RoomRules rules_;
    std::vector<std::pair<int, std::string>> baseTags_; ///< Each with its line.
};

} // namespace

Result<RoomRules> RoomRules::parse(std::string_view text, std::span<const std::string> roomNames) {
    Reader reader(roomNames);
    SEEDSCOPE_CHECK(
        reader.read(std::ranges::find(bundledFiles(), "bases", &BundledFile::bundle)->bytes));
    SEEDSCOPE_CHECK(reader.read(text));
    return std::move(reader).finish();
}

TagMask RoomRules::maskOf(std::string_view tag) const {
    const auto found = std::ranges::find(tags, tag, &TagRule::name);
    return found == tags.end() ? 0 : bitOfTag(found - tags.begin());
}

std::vector<std::string> RoomRules::tagNames(TagMask mask) const {
    Names names;
    for (; mask != 0; mask &= mask - 1) {
        names.push_back(tags[std::countr_zero(mask)].name);
    }
    return names;
}

bool RoomRules::isConstrained(const RoomRule& room) const {
    bool constrained =
        room.quota != Quota() || room.place != Place::Anywhere || room.apartFrom != 0;
    for (TagMask mask = room.tags; mask != 0; mask &= mask - 1) {
        constrained = constrained || tags[std::countr_zero(mask)].quota != Quota();
    }
    return constrained;
}

std::string RoomRules::digest() const {
    Digest digest;
    for (const RoomRule& room : rooms) {
        digest.add(room.weight).add(room.quota.least).add(room.quota.most);
        digest.add(room.rotate).add(room.mirror).add(room.tags);
    }
    for (const TagRule& tag : tags) {
        digest.add(tag.name)
            .add(tag.quota.least)
            .add(tag.quota.most)
            .add(tag.place)
            .add(tag.apartFrom);
    }
    for (const BaseLayout& base : bases) {
        digest.add(base.name).add(base.startTag);
        for (const BaseStep& step : base.steps) {
            digest.add(step.kind)
                .add(step.side)
                .add(step.least)
                .add(step.most)
                .add(step.percent)
                .add(step.tag);
        }
    }
    return digest.text();
}

} // namespace seedscope

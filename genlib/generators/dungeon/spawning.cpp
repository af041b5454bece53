#include "genlib/generators/dungeon/spawning.h"

#include "genlib/core/text.h"
#include "genlib/generators/dungeon/props.h"
#include "genlib/generators/dungeon/reachability.h"
#include "genlib/generators/dungeon/room_set.h"

#include <set>

namespace seedscope {
namespace {

constexpr std::string_view ratePrefix = "spawn.";
constexpr std::string_view propsPrefix = "props.";

/// The type of node that a key is about, or nothing if it is about something else.
std::string typeInKey(std::string_view key) {
    const bool isOurs = key.starts_with(ratePrefix) || key.starts_with(propsPrefix);
    return isOurs ? std::string(key.substr(key.find('.') + 1)) : std::string();
}

Value valueOf(const Inputs& inputs, std::string_view prefix, const std::string& type) {
    const std::string key = std::string(prefix) + type;
    const auto given = inputs.values.find(key);
    return given != inputs.values.end() ? given->second : spawnParam(key)->initial();
}

/// The props of one list get other shapes and shades, so that a picture tells them apart.
MarkerType styleOf(MarkerType type, const Prop& prop, int place) {
    constexpr std::array glyphs = {Glyph::Diamond, Glyph::Ring, Glyph::Cross, Glyph::Dot};
    if (place > 0) {
        type.glyph = glyphs[(place - 1) % glyphs.size()];
    }
    type.size = std::max(type.size, prop.solid ? 0.95 : 0.7);
    type.glyph = prop.solid && type.glyph == Glyph::Dot ? Glyph::Square : type.glyph;
    type.prop = prop.name;
    type.blocks = prop.solid;
    return type;
}

} // namespace

std::optional<Param> spawnParam(const std::string& key) {
    std::string label = typeInKey(key);
    if (label.empty() || std::ranges::any_of(label, [](unsigned char c) { return c < ' '; })) {
        return std::nullopt;
    }
    label[0] =
        label[0] >= 'a' && label[0] <= 'z' ? static_cast<char>(label[0] - 'a' + 'A') : label[0];
    if (key.starts_with(ratePrefix)) {
        return Param{key,
                     label,
                     "Spawn rates",
                     RateParam{"100%"},
                     "",
                     "How many of these nodes are used: a share of them, or an exact count."};
    }
    return Param{
        key,
        label,
        "Spawn lists",
        TextParam{"", "names, each perhaps after a weight and 'solid', as in '3 solid bed, rug'",
                  tidyProps},
        "",
        "What these nodes become. A solid prop blocks its tile, but never a way."};
}

std::vector<Param> spawnParams(std::span<const std::string> types) {
    std::vector<Param> params;
    for (const std::string_view prefix : {ratePrefix, propsPrefix}) {
        for (const std::string& type : types) {
            if (std::optional<Param> param = spawnParam(std::string(prefix) + type)) {
                params.push_back(std::move(*param));
            }
        }
    }
    return params;
}

std::vector<Param> spawnParams() {
    std::vector<PaletteEntry> nodes = Palette::standard().entries;
    std::erase_if(nodes, std::not_fn(&PaletteEntry::isNode));
    return spawnParams(namesOf(nodes, &PaletteEntry::name));
}

void adaptSpawnParams(std::vector<Param>& params, const Inputs& inputs) {
    const auto set = inputs.asset<RoomSet>("room_set");
    std::set<std::string> types;
    for (const RoomSprite& sprite : set->sprites) {
        for (const Node& node : sprite.nodes) {
            types.insert(set->nodeTypes[node.type].name);
        }
    }
    // A value that is set stays in view, so that it can be reset.
    std::erase_if(params, [&](const Param& param) {
        const std::string type = typeInKey(param.key);
        if (!type.empty() && inputs.values.at(param.key) != param.initial()) {
            types.insert(type);
        }
        return !type.empty();
    });
    std::ranges::move(spawnParams(std::vector(types.begin(), types.end())),
                      std::back_inserter(params));
}

Result<Spawner> Spawner::prepare(const Inputs& inputs, std::span<const MarkerType> nodeTypes) {
    for (const auto& [key, value] : inputs.values) {
        if (const std::string type = typeInKey(key);
            !type.empty() && value != spawnParam(key)->initial()) {
            SEEDSCOPE_CHECK(
                within(key, findNamed(nodeTypes, &MarkerType::name, type, "node type")));
        }
    }
    Spawner spawner;
    for (const MarkerType& type : nodeTypes) {
        Rule rule = {static_cast<int>(spawner.rules_.size()), type.name,
                     Rate(valueOf(inputs, ratePrefix, type.name))};
        const auto offer = [&](MarkerType marker, int weight) {
            rule.choices.push_back({static_cast<int>(spawner.markerTypes_.size()), weight});
            spawner.markerTypes_.push_back(std::move(marker));
        };
        const std::vector<Prop> props =
            *parseProps(toText(valueOf(inputs, propsPrefix, type.name)));
        for (const Prop& prop : props) {
            offer(styleOf(type, prop, static_cast<int>(rule.choices.size())), prop.weight);
        }
        if (props.empty()) {
            offer(type, 1);
        }
        spawner.rules_.push_back(std::move(rule));
    }
    std::ranges::stable_partition(spawner.rules_, [](const Rule& rule) { return rule.rate.exact; });
    return spawner;
}

std::vector<int> Spawner::exactCounts() const {
    std::vector<int> counts(rules_.size());
    for (const Rule& rule : rules_) {
        counts[rule.nodeType] = rule.rate.exact ? static_cast<int>(rule.rate.amount) : 0;
    }
    return counts;
}

std::optional<int> Spawner::choose(const Rule& rule, bool mayBlock, Random& random) const {
    const auto weightOf = [&](const Choice& choice) {
        return mayBlock || !markerTypes_[choice.markerType].blocks ? choice.weight : 0;
    };
    const Choice* choice = random.weighted(rule.choices, weightOf);
    return choice != nullptr ? std::optional(choice->markerType) : std::nullopt;
}

Spawned Spawner::spawn(std::span<const Node> nodes, std::span<const Marker> reserved,
                       Tiles& passable, Seed seed) const {
    Spawned spawned;
    spawned.used.reserve(nodes.size());
    Obstacles obstacles(passable);
    for (const Marker& marker : reserved) {
        obstacles.occupy(cellAt(marker.position));
    }
    std::vector<Cell> places;
    for (const Rule& rule : rules_) {
        places.clear();
        for (const Node& node : nodes) {
            if (node.type == rule.nodeType) {
                places.push_back(node.cell);
            }
        }
        // The order does not depend on the rate, so a higher one only adds.
        Random random(seed, rule.name, 1);
        random.shuffle(std::span(places));
        const auto wanted = std::llround(
            rule.rate.exact ? rule.rate.amount : rule.rate.amount / 100 * std::ssize(places));
        int placed = 0;
        for (const Cell place : places) {
            std::optional<int> type;
            if (placed < wanted && !obstacles.isOccupied(place)) {
                type = choose(rule, true, random);
                if (markerTypes_[*type].blocks && !obstacles.tryToBlock(place)) {
                    type = choose(rule, false, random);
                }
            }
            if (type) {
                obstacles.occupy(place);
                ++placed;
            }
            (type ? spawned.used : spawned.unused)
                .push_back({type.value_or(rule.nodeType), place.centre()});
        }
        if (rule.rate.exact && placed < wanted && !spawned.shortfall) {
            spawned.shortfall = fmt::format(
                "{1} {0} spawns asked for (spawn.{0}), but at most {2} nodes placed{3}", rule.name,
                wanted, placed,
                placed < std::ssize(places)
                    ? fmt::format(" where one leaves every way open, of {} in all", places.size())
                    : "");
        }
    }
    return spawned;
}

} // namespace seedscope

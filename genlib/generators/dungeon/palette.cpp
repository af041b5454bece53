#include "genlib/generators/dungeon/palette.h"

#include "genlib/core/text.h"
#include "genlib/formats/json.h"

#include <nlohmann/json.hpp>

namespace seedscope {
namespace {

using nlohmann::json;

constexpr Colour opaque = 0xff000000;
constexpr std::size_t mostEntries = 256;

std::optional<Colour> parseColour(std::string_view text) {
    text = trimmed(text);
    std::string digits(text.substr(text.starts_with('#') ? 1 : 0));
    if (digits.size() == 3 && text.starts_with('#')) {
        digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    }
    Colour rgb = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, rgb, 16).ptr != end) {
        return std::nullopt;
    }
    return opaque | rgb;
}

/// `"wall": "#000000"`, `"wall": ["#000000", "#202020"]` or `"#000000": "wall"`.
Result<void> readEntries(const std::string& key, const json& value,
                         std::vector<PaletteEntry>& entries) {
    for (const json& item : value.is_array() ? value : json::array({value})) {
        std::string name = key;
        std::string colourText = item.is_string() ? item.get<std::string>() : item.dump();
        if (name.starts_with('#')) {
            std::swap(name, colourText);
            name = lowered(trimmed(name));
        }
        const std::optional<Colour> colour = parseColour(colourText);
        if (!colour || !item.is_string() || name.empty() || name.find('=') != std::string::npos) {
            return badInput(
                R"({} cannot be {}: write a name and a colour, as in "wall": "#000000".)",
                inQuotes(name), inQuotes(colourText));
        }
        if (name == "entrance" || name == "exit" || name == "key" || name == "lock") {
            return badInput("'{}' is placed by the generator: give the node another name.", name);
        }
        const auto same = std::ranges::find(entries, *colour, &PaletteEntry::colour);
        if (same != entries.end() && same->name != name) {
            return badInput("{} and {} both have the colour {}: change one.", inQuotes(same->name),
                            inQuotes(name), hexOf(*colour));
        }
        entries.push_back({name, *colour});
        if (entries.size() > mostEntries) {
            return badInput("it has more than {} colours, which is the limit.", mostEntries);
        }
    }
    return {};
}

} // namespace

Palette Palette::standard() {
    return {{{"wall", 0xff000000},
             {"floor", 0xffffffff},
             {"connector", 0xff00ff00},
             {"monster", 0xffff0000},
             {"chest", 0xffffff00},
             {"shrine", 0xff00ffff},
             {"secret", 0xffff00ff},
             {"detail", 0xff0000ff},
             {"breakable", 0xffff8000},
             {"light", 0xffffff80},
             {"waypoint", 0xff8000ff}}};
}

Result<Palette> Palette::parse(std::string_view text) {
    SEEDSCOPE_TRY(document, parseUsersJson(text));
    std::vector<PaletteEntry> own;
    for (const auto& [key, value] : document.items()) {
        SEEDSCOPE_CHECK(readEntries(key, value, own));
    }
    Palette palette = standard();
    std::erase_if(palette.entries, [&](const PaletteEntry& usual) {
        return std::ranges::any_of(own, [&](const PaletteEntry& entry) {
            return entry.name == usual.name || entry.colour == usual.colour;
        });
    });
    palette.entries.insert(palette.entries.end(), own.begin(), own.end());
    return palette;
}

const PaletteEntry* Palette::find(std::string_view name) const {
    const auto entry = std::ranges::find(entries, name, &PaletteEntry::name);
    return entry == entries.end() ? nullptr : &*entry;
}

const PaletteEntry& Palette::nearest(Colour colour) const {
    return *std::ranges::min_element(entries, {}, [colour](const PaletteEntry& entry) {
        int squared = 0;
        for (const unsigned shift : {0U, 8U, 16U}) {
            const int difference = static_cast<int>((entry.colour >> shift) & 0xffU) -
                                   static_cast<int>((colour >> shift) & 0xffU);
            squared += difference * difference;
        }
        return squared;
    });
}

std::string Palette::describeStray(Cell pixel, Colour colour) const {
    const PaletteEntry& entry = nearest(colour);
    return fmt::format(
        "pixel ({}, {}) is {}{}, which is not in the palette. The nearest entry is {}, {}.",
        pixel.x, pixel.y, colour >= opaque ? "" : "a partly transparent ", hexOf(colour),
        inQuotes(entry.name), hexOf(entry.colour));
}

std::string hexOf(Colour colour) {
    return fmt::format("#{:06x}", colour & ~opaque);
}

MarkerType nodeStyle(const PaletteEntry& entry) {
    static const MarkerType styles[] = {{"entrance", Glyph::Entrance, 0xff1fa37a, 2.4},
                                        {"exit", Glyph::Exit, 0xff3d7ff0, 2.4},
                                        {"key", Glyph::Key, 0xffffd23f, 2.2},
                                        {"lock", Glyph::Lock, 0xffffd23f, 2.2},
                                        {"monster", Glyph::Triangle, 0xffd5452f, 1.15},
                                        {"chest", Glyph::Square, 0xfff2b92b, 1.0},
                                        {"shrine", Glyph::Star, 0xff3fb8e0, 1.5},
                                        {"secret", Glyph::Cross, 0xffd06bb3, 1.0},
                                        {"detail", Glyph::Dot, 0xff8d8672, 0.5},
                                        {"breakable", Glyph::Ring, 0xffa8662c, 0.8},
                                        {"light", Glyph::Diamond, 0xffffe98a, 0.8},
                                        {"waypoint", Glyph::House, 0xff8a63e0, 1.2}};
    const auto* style = std::ranges::find(styles, entry.name, &MarkerType::name);
    return style != std::end(styles) ? *style : MarkerType{entry.name, Glyph::Dot, entry.colour};
}

} // namespace seedscope

#pragma once

#include "genlib/core/layers.h"
#include "genlib/core/result.h"

namespace seedscope {

struct PaletteEntry {
    std::string name; ///< `wall`, `floor`, `connector`, or the type of a node.
    Colour colour = 0;

    [[nodiscard]] bool isNode() const {
        return name != "wall" && name != "floor" && name != "connector";
    }
};

/// What the colours of a room sprite mean.
struct Palette {
    std::vector<PaletteEntry> entries;

    static Palette standard();

    /// The standard palette, with the names and colours of a `palette.json` replaced or added.
    static Result<Palette> parse(std::string_view text);

    /// The entry of that name, or null.
    [[nodiscard]] const PaletteEntry* find(std::string_view name) const;

    [[nodiscard]] const PaletteEntry& nearest(Colour colour) const;

    /// Tells the user of a pixel whose colour is none of the entries.
    [[nodiscard]] std::string describeStray(Cell pixel, Colour colour) const;
};

/// Such as "#00ff00".
std::string hexOf(Colour colour);

/// How a node of that type is drawn. Types that the studio does not know get their sprite colour.
MarkerType nodeStyle(const PaletteEntry& entry);

} // namespace seedscope

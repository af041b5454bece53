#pragma once

#include "genlib/formats/tiled/sprites.h"

#include <span>

// What a designer means by the names, classes and properties in a Tiled map.
namespace seedscope {

/// Where marks meet in one tile, the later of these wins.
enum class Role { None, Floor, Node, Wall, Door, Seal };

struct Mark {
    Role role = Role::None;
    std::string node; ///< The type, if it is a node and the type is known yet.
};

class Marks {
public:
    /// `nodeTypes` are the names that mean a node wherever they stand.
    Marks(const tiled::Map& map, std::span<const std::string> nodeTypes)
        : map_(map), nodeTypes_(nodeTypes) {}

    /// Each takes the mark of what encloses it, which holds unless it has one of its own.
    [[nodiscard]] Mark of(const tiled::LayerStyle& layer, const Mark& outer) const;
    [[nodiscard]] Mark of(tiled::Gid gid, const Mark& outer) const;
    [[nodiscard]] Mark of(const tiled::Object& object, const Mark& outer) const;

private:
    [[nodiscard]] Mark ofName(std::string_view name) const;
    [[nodiscard]] Mark ofElement(const tiled::Element& element, std::string_view name,
                                 const Mark& outer) const;

    const tiled::Map& map_;
    std::span<const std::string> nodeTypes_;
};

/// The tile under the middle of an object whose layer is moved by `offset`.
Cell middleOf(const tiled::Map& map, const tiled::Object& object, Point offset);

/// The tiles of the map whose centres it covers. A line, a point or a sliver has those it touches.
std::vector<Cell> cellsUnder(const tiled::Map& map, const tiled::Object& object, Point offset);

} // namespace seedscope

#pragma once

#include "genlib/formats/tiled/element.h"

// Tiled's two spellings of one document. The parsers throw `Refusal`.
namespace seedscope::tiled {

inline constexpr int mostDepth = 64;
inline constexpr std::size_t mostElements = 1'000'000;
inline constexpr std::size_t mostAttributes = 64;

Element parseXml(std::string_view text);
std::string toXml(const Element& root);

/// JSON does not always say what it holds, so the caller does: "map", "tileset" or "template".
Element parseJson(std::string_view text, std::string_view rootTag);
std::string toJson(const Element& root);

/// Refuses a document that has come to this depth or to this many elements.
void checkExtent(int depth, std::size_t elements);

/// Adds an attribute as it was read, unless its name is none that Tiled could have written.
void keepAttribute(Element& element, std::string_view name, std::string value);

/// UTF-8 with no control character that XML forbids.
std::string printable(std::string_view text);

} // namespace seedscope::tiled

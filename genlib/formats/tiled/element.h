#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

namespace seedscope::tiled {

/// A part of a Tiled file, in the shape that TMX gives it. JSON files are translated to and from
/// this shape, so that all else is written once for both.
struct Element {
    struct Attribute {
        std::string name;
        std::string value;

        friend bool operator==(const Attribute&, const Attribute&) = default;
    };

    std::string tag;
    std::vector<Attribute> attributes;
    std::vector<Element> children;
    std::string text;

    [[nodiscard]] bool has(std::string_view name) const;
    /// Empty if there is no such attribute.
    [[nodiscard]] std::string_view get(std::string_view name) const;
    /// Removes the attribute, and returns its value.
    std::string take(std::string_view name);
    Element& setText(std::string_view name, std::string value);
    Element& set(std::string_view name, const auto& value) {
        return setText(name, fmt::format("{}", value));
    }

    [[nodiscard]] const Element* child(std::string_view childTag) const;
    /// The first child with that tag, which is added if there is none.
    Element& ensure(std::string_view childTag);
    /// Removes the children with that tag, and returns them.
    std::vector<Element> takeAll(std::string_view childTag);

    /// The user's custom properties.
    [[nodiscard]] const std::vector<Element>& properties() const;
    /// Replaces the property of that name, or adds it. `type` is Tiled's, such as "int".
    void setProperty(std::string_view name, std::string_view type, std::string value);

    friend bool operator==(const Element&, const Element&) = default;
};

/// TMX holds a value of several lines as text, and any other as an attribute.
std::string_view valueOf(const Element& property);

} // namespace seedscope::tiled

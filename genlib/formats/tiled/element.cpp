#include "genlib/formats/tiled/element.h"

#include <algorithm>
#include <utility>

namespace seedscope::tiled {

bool Element::has(std::string_view name) const {
    return std::ranges::find(attributes, name, &Attribute::name) != attributes.end();
}

std::string_view Element::get(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found != attributes.end() ? found->value : std::string_view();
}

std::string Element::take(std::string_view name) {
    std::string value(get(name));
    std::erase_if(attributes, [&](const Attribute& attribute) { return attribute.name == name; });
    return value;
}

Element& Element::setText(std::string_view name, std::string value) {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    if (found != attributes.end()) {
        found->value = std::move(value);
    } else {
        attributes.push_back({std::string(name), std::move(value)});
    }
    return *this;
}

const Element* Element::child(std::string_view childTag) const {
    const auto found = std::ranges::find(children, childTag, &Element::tag);
    return found != children.end() ? &*found : nullptr;
}

Element& Element::ensure(std::string_view childTag) {
    const auto found = std::ranges::find(children, childTag, &Element::tag);
    return found != children.end() ? *found : children.emplace_back(Element{std::string(childTag)});
}

std::vector<Element> Element::takeAll(std::string_view childTag) {
    std::vector<Element> taken;
    for (Element& element : std::exchange(children, {})) {
        (element.tag == childTag ? taken : children).push_back(std::move(element));
    }
    return taken;
}

const std::vector<Element>& Element::properties() const {
    static const std::vector<Element> none;
    const Element* list = child("properties");
    return list != nullptr ? list->children : none;
}

void Element::setProperty(std::string_view name, std::string_view type, std::string value) {
    std::vector<Element>& list = ensure("properties").children;
    std::erase_if(list, [&](const Element& property) { return property.get("name") == name; });
    Element& property = list.emplace_back(Element{"property"});
    property.set("name", name).set("type", type).setText("value", std::move(value));
}

std::string_view valueOf(const Element& property) {
    return property.has("value") ? property.get("value") : property.text;
}

} // namespace seedscope::tiled

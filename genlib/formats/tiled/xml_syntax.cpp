#include "genlib/formats/tiled/refusal.h"
#include "genlib/formats/tiled/syntax.h"

#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

namespace seedscope::tiled {
namespace {

bool isTiledName(std::string_view name) {
    return !name.empty() && std::ranges::all_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
}

Element fromNode(const pugi::xml_node& node, int depth, std::size_t& count) {
    checkExtent(depth, ++count);
    Element element{node.name()};
    for (const pugi::xml_attribute& attribute : node.attributes()) {
        keepAttribute(element, attribute.name(), attribute.value());
    }
    for (const pugi::xml_node& child : node.children()) {
        if (child.type() != pugi::node_element) {
            element.text += child.value();
        } else if (isTiledName(child.name())) {
            element.children.push_back(fromNode(child, depth + 1, count));
        }
    }
    return element;
}

void append(pugi::xml_node parent, const Element& element) {
    pugi::xml_node node = parent.append_child(element.tag.c_str());
    for (const auto& [name, value] : element.attributes) {
        node.append_attribute(name.c_str()) = printable(value).c_str();
    }
    if (!element.text.empty()) {
        node.text() = printable(element.text).c_str();
    }
    for (const Element& child : element.children) {
        append(node, child);
    }
}

} // namespace

void checkExtent(int depth, std::size_t elements) {
    if (depth > mostDepth) {
        refuse("it nests more than {} deep, which is the limit.", mostDepth);
    }
    if (elements > mostElements) {
        refuse("it has more than {} elements, which is the limit.", mostElements);
    }
}

void keepAttribute(Element& element, std::string_view name, std::string value) {
    if (element.attributes.size() == mostAttributes) {
        refuse("an element has more than {} attributes, which is the limit.", mostAttributes);
    }
    if (isTiledName(name)) {
        element.setText(name, std::move(value));
    }
}

Element parseXml(std::string_view text) {
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
        !parsed) {
        refuse("not XML: {} in line {}. Save it again with Tiled.", parsed.description(),
               std::ranges::count(text.substr(0, parsed.offset), '\n') + 1);
    }
    std::size_t count = 0;
    return fromNode(document.document_element(), 1, count);
}

std::string toXml(const Element& root) {
    pugi::xml_document document;
    append(document, root);
    std::ostringstream text;
    text << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    document.save(text, " ", pugi::format_indent | pugi::format_no_declaration);
    return std::move(text).str();
}

} // namespace seedscope::tiled

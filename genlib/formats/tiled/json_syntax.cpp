#include "genlib/core/text.h"
#include "genlib/formats/json.h"
#include "genlib/formats/tiled/refusal.h"
#include "genlib/formats/tiled/syntax.h"

#include <nlohmann/json.hpp>

#include <cstring>

namespace seedscope::tiled {
namespace {

using nlohmann::json;
using Names = std::initializer_list<std::string_view>;

/// A JSON array whose items are elements in TMX, where some stand inside a wrapper.
struct List {
    std::string_view key;
    std::string_view tag;
    std::string_view wrapper;
};

constexpr List lists[] = {{"tilesets", "tileset"},
                          {"tiles", "tile"},
                          {"objects", "object"},
                          {"colors", "wangcolor"},
                          {"wangtiles", "wangtile"},
                          {"chunks", "chunk", "data"},
                          {"wangsets", "wangset", "wangsets"},
                          {"animation", "frame", "animation"},
                          {"terrains", "terrain", "terraintypes"}};

/// A member in JSON that is an attribute of a child in TMX.
struct Moved {
    std::string_view key;
    std::string_view tag;
    std::string_view attribute;
};

constexpr Moved moved[] = {
    {"image", "image", "source"},       {"imagewidth", "image", "width"},
    {"imageheight", "image", "height"}, {"transparentcolor", "image", "trans"},
    {"encoding", "data", "encoding"},   {"compression", "data", "compression"}};

bool isOneOf(std::string_view name, Names names) {
    return std::ranges::find(names, name) != names.end();
}

bool isShapeFlag(std::string_view name) {
    return isOneOf(name, {"ellipse", "point", "capsule"});
}

bool isPath(std::string_view name) {
    return isOneOf(name, {"polygon", "polyline"});
}

/// The parser itself would build all of an endless nest before anything could refuse it.
void checkBrackets(std::string_view text) {
    int depth = 0;
    std::size_t count = 0;
    bool inString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (inString) {
            i += c == '\\' ? 1 : 0;
        } else if (c == '[' || c == '{') {
            checkExtent(++depth, ++count);
        } else if (c == ']' || c == '}') {
            --depth;
        }
        inString = inString != (c == '"');
    }
}

/// A list of numbers comes out with commas between them, as TMX has it.
std::string textOf(const json& value) {
    if (value.is_string()) {
        return value.get<std::string>();
    }
    if (value.is_number()) {
        return fmt::format("{}", value.get<double>()); // so that a script's 9.0 is 9
    }
    if (!value.is_array()) {
        return value.dump();
    }
    std::string list;
    for (const json& item : value) {
        list += list.empty() ? textOf(item) : ',' + textOf(item);
    }
    return list;
}

void addProperties(Element& owner, const json& properties);

Element toProperty(const char* tag, const json& source) {
    Element property{tag};
    for (const char* key : {"name", "type", "propertytype"}) {
        if (source.contains(key)) {
            property.setText(key, textOf(source[key]));
        }
    }
    const json value = source.value("value", json(""));
    if (value.is_object()) {
        addProperties(property, value);
    } else if (value.is_array()) {
        for (const json& item : value) {
            property.children.push_back(toProperty("item", item));
        }
    } else {
        property.setText("value", textOf(value));
    }
    return property;
}

/// The members of a class, and all properties before Tiled 1.2, are an object that names no types.
void addProperties(Element& owner, const json& properties) {
    for (const auto& [name, value] : properties.items()) {
        const char* type = value.is_boolean()        ? "bool"
                           : value.is_number_float() ? "float"
                           : value.is_number()       ? "int"
                           : value.is_object()       ? "class"
                           : value.is_array()        ? "list"
                                                     : "string";
        owner.ensure("properties")
            .children.push_back(toProperty(
                "property", properties.is_array()
                                ? value
                                : json{{"name", name}, {"type", type}, {"value", value}}));
    }
}

Element toElement(std::string_view tag, const json& source);

void addMember(Element& element, const std::string& key, const json& value) {
    if (key == "properties") {
        addProperties(element, value);
    } else if (key == "layers") {
        for (const json& layer : value) {
            const auto type = layer.at("type").get<std::string>();
            if (!isOneOf(type, {"tilelayer", "objectgroup", "imagelayer", "group"})) {
                refuse("{} is no type of layer.", inQuotes(type));
            }
            element.children.push_back(toElement(type == "tilelayer" ? "layer" : type, layer));
            element.children.back().take("type");
        }
    } else if (const List* list = std::ranges::find(lists, key, &List::key);
               list != std::end(lists)) {
        Element& parent = list->wrapper.empty() ? element : element.ensure(list->wrapper);
        for (const json& item : value.get_ref<const json::array_t&>()) {
            parent.children.push_back(toElement(list->tag, item));
        }
    } else if (const Moved* move = std::ranges::find(moved, key, &Moved::key);
               move != std::end(moved)) {
        element.ensure(move->tag).setText(move->attribute, textOf(value));
    } else if (key == "data") {
        (element.tag == "chunk" ? element : element.ensure("data")).text = textOf(value);
    } else if (key == "text" && value.is_string()) {
        element.text = textOf(value);
    } else if (isPath(key)) {
        std::string points;
        for (const json& point : value) {
            points += fmt::format("{},{} ", textOf(point.at("x")), textOf(point.at("y")));
        }
        element.ensure(key).set("points", trimmed(points));
    } else if (isShapeFlag(key)) {
        if (value == true) {
            element.ensure(key);
        }
    } else if (!value.is_object()) {
        keepAttribute(element, key,
                      value.is_boolean() ? (value == true ? "1" : "0") : textOf(value));
    } else if (isOneOf(key, {"tileoffset", "grid", "transformations", "objectgroup", "text",
                             "object", "tileset"})) {
        element.children.push_back(toElement(key, value));
    }
}

Element toElement(std::string_view tag, const json& source) {
    Element element{std::string(tag)};
    for (const auto& [key, value] : source.get_ref<const json::object_t&>()) {
        addMember(element, key, value);
    }
    return element;
}

json numberOrText(std::string_view text) {
    if (const auto whole = parseNumber<std::int64_t>(text)) {
        return *whole;
    }
    const auto number = parseNumber<double>(text);
    return number ? json(*number) : json(text);
}

json numbers(std::string_view list) {
    json array = json::array();
    for (const std::string_view item : split(list, ',')) {
        array.push_back(trimmed(item).empty() ? json(-1) : numberOrText(trimmed(item)));
    }
    return array;
}

json attributeValue(std::string_view name, std::string_view text) {
    if (isOneOf(name, {"visible", "locked", "infinite", "repeatx", "repeaty", "wrap", "bold",
                       "italic", "underline", "strikeout", "kerning", "hflip", "vflip", "rotate",
                       "preferuntransformed"})) {
        return text != "0";
    }
    if (isOneOf(name, {"wangid", "terrain"})) {
        return numbers(text);
    }
    const bool isText =
        name.ends_with("color") || isOneOf(name, {"name", "type", "class", "propertytype", "source",
                                                  "trans", "version", "fontfamily"});
    return isText ? json(text) : numberOrText(text);
}

json fromProperty(const Element& property) {
    json result = {{"type", "string"}};
    for (const auto& [name, text] : property.attributes) {
        result[name] = text;
    }
    const std::string_view type = property.get("type");
    json& value = result["value"] = valueOf(property);
    if (type == "class") {
        value = json::object();
        for (const Element& member : property.properties()) {
            value[std::string(member.get("name"))] = fromProperty(member)["value"];
        }
    } else if (type == "list") {
        value = json::array();
        std::ranges::transform(property.children, std::back_inserter(value), fromProperty);
    } else if (type == "bool") {
        value = value == "true" || value == "1";
    } else if (isOneOf(type, {"int", "float", "object"})) {
        value = numberOrText(valueOf(property));
    }
    return result;
}

/// What TMX leaves out at its default, and readers of JSON expect.
json defaultsOf(std::string_view tag) {
    if (isOneOf(tag, {"layer", "objectgroup", "imagelayer", "group"})) {
        json layer = {{"type", tag == "layer" ? "tilelayer" : tag},
                      {"name", ""},
                      {"x", 0},
                      {"y", 0},
                      {"opacity", 1},
                      {"visible", true}};
        if (tag.ends_with("group")) {
            layer[tag == "group" ? "layers" : "objects"] = json::array();
        }
        return layer;
    }
    if (tag == "object") {
        return {{"name", ""},  {"type", ""},    {"width", 0},
                {"height", 0}, {"rotation", 0}, {"visible", true}};
    }
    if (tag == "map") {
        return {{"type", "map"}, {"layers", json::array()}, {"tilesets", json::array()}};
    }
    return tag == "tileset" ? json{{"margin", 0}, {"spacing", 0}} : json::object();
}

json fromElement(const Element& element);

void addChild(json& result, const Element& parent, const Element& child) {
    const std::string& tag = child.tag;
    if (tag == "properties") {
        std::ranges::transform(child.children, std::back_inserter(result[tag] = json::array()),
                               fromProperty);
    } else if (tag == "image" || tag == "data") {
        for (const Moved& move : moved) {
            if (move.tag == tag && child.has(move.attribute)) {
                result[move.key] = attributeValue(move.attribute, child.get(move.attribute));
            }
        }
        if (tag == "data") {
            result[tag] = child.get("encoding") == "csv" ? numbers(child.text) : json(child.text);
        }
    } else if (isShapeFlag(tag)) {
        result[tag] = true;
    } else if (isPath(tag)) {
        for (const std::string_view point : split(child.get("points"), ' ')) {
            json pair = numbers(point);
            result[tag].push_back({{"x", pair.front()}, {"y", pair.back()}});
        }
    } else if (const List* list = std::ranges::find(lists, tag, &List::tag);
               list != std::end(lists)) {
        result[list->key].push_back(fromElement(child));
    } else if (std::ranges::count(lists, tag, &List::wrapper) != 0) {
        for (const Element& item : child.children) {
            addChild(result, child, item);
        }
    } else if (isOneOf(parent.tag, {"map", "group"})) {
        result["layers"].push_back(fromElement(child));
    } else {
        result[tag] = fromElement(child);
    }
}

json fromElement(const Element& element) {
    json result = defaultsOf(element.tag);
    for (const Element& child : element.children) {
        addChild(result, element, child);
    }
    for (const auto& [name, text] : element.attributes) {
        result[name] = attributeValue(name, text);
    }
    if (element.tag == "text") {
        result["text"] = element.text;
    }
    return result;
}

} // namespace

Element parseJson(std::string_view text, std::string_view rootTag) {
    checkBrackets(text);
    try {
        Element root = toElement(rootTag, json::parse(text));
        if (root.has("type")) {
            root.tag = root.take("type");
        }
        return root;
    } catch (const json::exception& error) {
        // The cause stands between the library's id and the raw input.
        const std::string_view cause = std::strchr(error.what(), ']') + 1;
        refuse("not Tiled's JSON:{}. Save it again with Tiled.", split(cause, ';').front());
    }
}

std::string toJson(const Element& root) {
    return fromElement(root).dump(-1, ' ', false, json::error_handler_t::replace) + '\n';
}

std::string printable(std::string_view text) {
    const bool ascii = std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
    std::string clean =
        ascii ? std::string(text) : json::parse(jsonString(text)).get<std::string>();
    std::ranges::replace_if(
        clean, [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n' && c != '\r'; }, ' ');
    return clean;
}

} // namespace seedscope::tiled

#include "genlib/formats/artifact_json.h"

#include "genlib/formats/json.h"
#include "genlib/formats/link.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <numeric>

namespace seedscope {
namespace {

/// Appends to one string: a map has millions of numbers, too many for a document tree.
class Writer {
public:
    template <class... Args>
    void put(fmt::format_string<Args...> format, Args&&... args) {
        fmt::format_to(fmt::appender(text_), format, std::forward<Args>(args)...);
    }

    void number(auto value) { fmt::format_to(fmt::appender(text_), FMT_COMPILE("{}"), value); }

    /// `"key":[...]`, or with other brackets an object, after a comma.
    void member(std::string_view key, const auto& items, const auto& write,
                std::string_view brackets = "[]") {
        put(",\"{}\":", key);
        list(items, write, brackets);
    }

    void list(const auto& items, const auto& write, std::string_view brackets = "[]") {
        text_.push_back(brackets[0]);
        bool first = true;
        for (const auto& item : items) {
            if (!std::exchange(first, false)) {
                text_.push_back(',');
            }
            write(item);
        }
        text_.push_back(brackets[1]);
    }

    void strings(std::string_view key, const std::vector<std::string>& items) {
        member(key, items, [&](const std::string& item) { put("{}", jsonString(item)); });
    }

    void points(std::string_view key, const std::vector<Point>& items) {
        member(key, items, [&](Point point) { put("[{},{}]", point.x, point.y); });
    }

    template <class T>
    void rows(const Raster<T>& raster, const auto& writeRow) {
        put(R"(,"width":{},"height":{})", raster.width(), raster.height());
        member("rows", indices(raster.height()), writeRow);
    }

    template <class T>
    void numberRows(const Raster<T>& raster) {
        rows(raster, [&](int y) {
            list(std::span(raster.row(y), raster.width()), [&](T value) { number(value); });
        });
    }

    static std::vector<std::size_t> indices(std::size_t count) {
        std::vector<std::size_t> all(count);
        std::iota(all.begin(), all.end(), 0);
        return all;
    }

    [[nodiscard]] std::string text() const { return fmt::to_string(text_); }

private:
    fmt::memory_buffer text_;
};

void write(Writer& out, const GridLayer& grid) {
    out.rows(grid.cells, [&](int y) { out.put("{}", jsonString(grid.symbolsOfRow(y))); });
    const auto entry = [&](const TileKind& tile) {
        out.put(R"({}:{{"name":{},"walkable":{}}})", jsonString({&tile.symbol, 1}),
                jsonString(tile.name), tile.walkable);
    };
    out.member("legend", grid.legend, entry, "{}");
}

void write(Writer& out, const FieldLayer& field) {
    out.numberRows(field.values);
}

void write(Writer& out, const ImageLayer& image) {
    out.numberRows(image.pixels);
    out.member("palette", image.palette,
               [&](Colour colour) { out.put("\"#{:08x}\"", std::rotl(colour, 8)); });
}

void write(Writer& out, const MarkersLayer& markers) {
    out.member("items", Writer::indices(markers.items.size()), [&](std::size_t i) {
        const auto& [type, position] = markers.items[i];
        out.put(R"({{"type":{},"x":{},"y":{})", jsonString(markers.types[type].name), position.x,
                position.y);
        if (!markers.types[type].prop.empty()) {
            out.put(R"(,"prop":{})", jsonString(markers.types[type].prop));
        }
        if (markers.types[type].blocks) {
            out.put(R"(,"blocks":true)");
        }
        for (const MarkerColumn& column : markers.columns) {
            if (const std::optional<double> value = column.at(i)) {
                out.put(",\"{}\":{}", column.name, *value);
            }
        }
        out.put("}}");
    });
}

void write(Writer& out, const GraphLayer& graph) {
    out.points("nodes", graph.nodes);
    out.member("edges", graph.edges, [&](Edge edge) { out.put("[{},{}]", edge.from, edge.to); });
}

void write(Writer& out, const CurvesLayer& curves) {
    out.member("items", curves.items, [&](const Curve& curve) {
        out.put(R"({{"id":{},"degree":2)", curve.id);
        out.points("points", curve.points);
        out.put("}}");
    });
}

void write(Writer& out, const RoomsLayer& rooms) {
    out.member("items", rooms.items, [&](const PlacedRoom& room) {
        out.put(R"({{"source":{},"x":{},"y":{},"width":{},"height":{},"rotation":{},"mirrored":{})",
                jsonString(room.source), room.position.x, room.position.y, room.size.x, room.size.y,
                90 * room.orientation.quarterTurns, room.orientation.mirrored);
        out.strings("tags", room.tags);
        out.member("doors", room.doors, [&](const Door& door) {
            out.put(R"({{"x":{},"y":{},"width":{},"side":"{}"}})", door.start.x, door.start.y,
                    door.width, nameOf(door.side));
        });
        out.put("}}");
    });
}

void write(Writer& out, const ArtLayer& art) {
    out.put(R"(,"tile_width":{},"tile_height":{},"digest":"{}")", art.tileSize.x, art.tileSize.y,
            art.digest);
}

void write(Writer& out, const TextLayer& text) {
    out.strings("items", text.items);
}

void write(Writer& out, const BytesLayer& bytes) {
    out.put(R"(,"size":{},"hex":"{:02x}")", bytes.bytes.size(), fmt::join(bytes.bytes, ""));
}

void writeLayer(Writer& out, const Layer& layer) {
    std::visit(
        [&](const auto& content) {
            out.put(R"({{"name":{},"kind":"{}")", jsonString(layer.name), content.kind);
            write(out, content);
            out.put("}}");
        },
        layer.content);
}

} // namespace

std::string toJson(const Layer& layer) {
    Writer out;
    writeLayer(out, layer);
    return out.text();
}

std::string toJson(const Plan& plan, const Artifact& artifact) {
    return toJson(plan.recipe(), artifact, plan.warnings());
}

std::string toJson(const Recipe& recipe, const Artifact& artifact,
                   const std::vector<std::string>& warnings) {
    const Generator& generator = *recipe.generator;
    Writer out;
    out.put(R"({{"generator":"{}","revision":{},"seed":"{}","digest":"{}","link":"{}")",
            generator.name, recipe.revision, recipe.seed, digestOf(artifact), toLink(recipe));
    const auto param = [&](const Param& declared) {
        out.put("{}:{}", jsonString(declared.key), toJson(recipe.values.at(declared.key)));
    };
    out.member("params", recipe.params(), param, "{}");
    const auto metric = [&](std::size_t i) {
        out.put("\"{}\":{}", generator.metrics[i].key,
                std::isfinite(artifact.metrics[i]) ? fmt::format("{}", artifact.metrics[i])
                                                   : "null");
    };
    out.member("metrics", Writer::indices(artifact.metrics.size()), metric, "{}");
    out.strings("warnings", warnings);
    std::vector<const Layer*> layers;
    for (const Layer& layer : artifact.layers) {
        if (!layer.overlay) {
            layers.push_back(&layer);
        }
    }
    out.member("layers", layers, [&](const Layer* layer) {
        out.put("\n");
        writeLayer(out, *layer);
    });
    out.put("}}\n");
    return out.text();
}

} // namespace seedscope

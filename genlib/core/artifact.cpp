#include "genlib/core/artifact.h"

#include "genlib/core/digest.h"

#include <array>

namespace seedscope {
namespace {

template <class T>
void add(Digest& digest, const Raster<T>& raster) {
    digest.add(raster.width()).add(raster.values());
}

void add(Digest& digest, const GridLayer& grid) {
    // By symbol, so that a grid that was read back from JSON has the same digest.
    for (int y = 0; y < grid.cells.height(); ++y) {
        digest.add(grid.symbolsOfRow(y));
    }
}

void add(Digest& digest, const FieldLayer& field) {
    add(digest, field.values);
}

void add(Digest& digest, const ImageLayer& image) {
    add(digest, image.pixels);
}

void add(Digest& digest, const MarkersLayer& markers) {
    for (const Marker& marker : markers.items) {
        const MarkerType& type = markers.types[marker.type];
        digest.add(type.name).add(type.prop).add(type.blocks).add(std::span(&marker.position, 1));
    }
    for (const MarkerColumn& column : markers.columns) {
        digest.add(column.name).add(column.values);
    }
}

void add(Digest& digest, const GraphLayer& graph) {
    digest.add(graph.nodes).add(graph.edges);
}

void add(Digest& digest, const CurvesLayer& curves) {
    for (const Curve& curve : curves.items) {
        digest.add(curve.id).add(curve.points);
    }
}

void add(Digest& digest, const RoomsLayer& rooms) {
    for (const PlacedRoom& room : rooms.items) {
        digest.add(room.source).add(std::array{room.position, room.size}).add(room.doors);
        digest.add(room.orientation.quarterTurns).add(room.orientation.mirrored);
        for (const std::string& tag : room.tags) {
            digest.add(tag);
        }
    }
}

void add(Digest& digest, const ArtLayer& art) {
    digest.add(art.digest);
}

void add(Digest& digest, const TextLayer& text) {
    for (const std::string& item : text.items) {
        digest.add(item);
    }
}

void add(Digest& digest, const BytesLayer& bytes) {
    digest.add(bytes.bytes);
}

} // namespace

std::string digestOf(const Artifact& artifact) {
    Digest digest;
    for (const Layer& layer : artifact.layers) {
        if (!layer.overlay) {
            digest.add(layer.name);
            std::visit([&](const auto& content) { add(digest, content); }, layer.content);
        }
    }
    return digest.text();
}

std::string digestOf(const GridLayer& grid) {
    Digest digest;
    add(digest, grid);
    return digest.text();
}

} // namespace seedscope

#pragma once

#include "genlib/core/result.h"
#include "genlib/formats/tiled/map.h"

#include <filesystem>
#include <functional>

namespace seedscope::tiled {

/// Reads maps in XML or JSON, with the tilesets, templates and images that they name. Maps of one
/// reader share those files, and share its limits.
class Reader {
public:
    static constexpr int longestSide = 8192; ///< Of a map in tiles, and of an image in pixels.
    static constexpr std::int64_t mostFileBytes = 16 << 20;
    static constexpr std::int64_t mostBytes = 128 << 20; ///< A template counts at each use.
    static constexpr std::int64_t mostTiles = 64 << 20;
    static constexpr std::int64_t mostPixels = 64 << 20;

    /// Gets the path of a map as `read` did, and any other path from the same folder as that.
    using ReadFile = std::function<Result<std::string>(const std::string& path)>;

    explicit Reader(ReadFile readFile, int longestMap = longestSide)
        : readFile_(std::move(readFile)), longestMap_(longestMap) {}

    /// Errors do not name `path` itself.
    Result<Map> read(const std::string& path);

private:
    using Path = std::filesystem::path;

    struct Template {
        Element object;
        Map::Numbered tileset;
        std::int64_t bytes = 0;
    };

    Element readDocument(const Path& file, std::string_view rootTag);
    ImageUse readImage(Element& owner, const Path& folder);
    Map::Numbered readTilesetUse(Element use, const Path& folder);
    TilesetPointer readTileset(Element element, const Path& folder);
    const Template& readTemplate(const Path& file);
    Object readObject(Element element, Map& map, const Path& folder);

    struct Chunk {
        Cell corner;
        Raster<Gid> tiles;
    };

    /// A map while it is being read.
    struct Draft {
        Map map;
        Path folder;
        bool infinite = false;
        std::vector<std::vector<Chunk>> chunks; ///< For each tile layer.
    };

    std::vector<Chunk> readChunks(Element& layer, const Draft& draft);
    std::vector<MapLayer> readLayers(Element& parent, Draft& draft);
    void layTiles(Draft& draft);

    ReadFile readFile_;
    int longestMap_;
    std::map<Path, std::shared_ptr<const Image>> images_;
    std::map<Path, TilesetPointer> tilesets_;
    std::map<Path, Template> templates_;
    std::int64_t bytes_ = 0;
    std::int64_t tiles_ = 0;
    std::int64_t pixels_ = 0;
};

} // namespace seedscope::tiled

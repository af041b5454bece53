#pragma once

#include "genlib/formats/output.h"
#include "genlib/formats/tiled/map.h"

#include <set>

namespace seedscope::tiled {

enum class Syntax { Xml, Json };

/// Writes maps that name no file outside one folder, and collects the files of that folder.
class Writer {
public:
    /// Characters of `folder` that Tiled or another system would trip over are replaced.
    explicit Writer(std::string_view folder);

    /// A map that stands beside the folder, with its tilesets embedded.
    std::string write(const Map& map, Syntax syntax);

    /// Puts a TMX map in the folder, where maps share tileset files. Returns its path.
    std::string add(const Map& map, std::string_view name);

    std::vector<OutputFile> takeFiles() { return std::move(files_); }

private:
    /// Returns the name that the file got.
    std::string addFile(std::string_view name, std::string_view extension, std::string bytes);
    Element imageElement(const ImageUse& use);
    Element tilesetElement(const Tileset& set);
    Element layerElement(const MapLayer& layer, int& lastId);
    Element mapElement(const Map& map);

    std::string folder_;
    bool inFolder_ = false; ///< Whether the map being written is.
    std::vector<OutputFile> files_;
    std::set<std::string> lowerNames_;
    std::map<std::string, std::string> imageFiles_; ///< By digest.
    std::map<TilesetPointer, std::string> tilesetFiles_;
};

} // namespace seedscope::tiled

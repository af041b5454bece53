// Art is stored as Tiled's own files, so it is read with all the checks that a room gets.
#include "genlib/formats/held_assets.h"
#include "genlib/formats/tiled/reader.h"
#include "genlib/formats/tiled/writer.h"
#include "genlib/generators/dungeon/room_art.h"
#include "genlib/generators/dungeon/room_drawing.h"
#include "netdebug/capture/contents/codecs.h"

namespace seedscope::capture {
namespace {

/// Fills `maps` with the path of each room's.
AssetFiles filesOf(std::span<const ArtPointer> arts, std::vector<std::string>& maps) {
    tiled::Writer writer("art");
    for (const ArtPointer& art : arts) {
        maps.push_back(writer.add(art->map, std::to_string(maps.size())));
    }
    AssetFiles files;
    for (OutputFile& file : writer.takeFiles()) {
        files.bytes[file.path] = std::move(file.bytes);
    }
    return *portable(files);
}

void codeMarks(Coder& coder, RoomArt& art) {
    coder.raster(art.tiles);
    coder(art.doors, art.overhang, art.digest);
    const auto isInside = [&](Cell cell) { return art.tiles.contains(cell); };
    coder.check(art.tiles.extent() == art.map.size && std::ranges::all_of(art.doors, isInside) &&
                    std::ranges::all_of(art.overhang, isInside),
                "a tile of a room's art");
}

} // namespace

void code(Coder& coder, AssetFiles& files) {
    coder(files.names, files.bytes);
    orThrow(checkNames(files));
}

void codeArt(Coder& coder, std::vector<ArtPointer>& arts) {
    std::vector<std::string> maps;
    AssetFiles files = filesOf(arts, maps);
    coder(files, maps);
    tiled::Reader reader(
        [&](const std::string& path) -> Result<std::string> {
            const auto file = files.bytes.find(path);
            coder.check(file != files.bytes.end(), "a file of a room's art");
            return file->second;
        },
        RoomDrawing::longestSide);
    for (std::size_t i = 0; i < maps.size(); ++i) {
        if (coder.reading()) {
            arts.push_back(std::make_shared<RoomArt>(
                orThrow(within("it is damaged: a room's art", reader.read(maps[i])))));
        }
        codeMarks(coder, const_cast<RoomArt&>(*arts[i]));
    }
}

} // namespace seedscope::capture

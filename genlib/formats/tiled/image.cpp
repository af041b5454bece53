#include "genlib/formats/tiled/image.h"

#include "genlib/core/digest.h"

#include <spng.h>

#include <bit>

namespace seedscope::tiled {
namespace {

using Context = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

std::string encoded(const Raster<Colour>& pixels) {
    std::vector<std::uint8_t> rgba;
    for (const Colour pixel : pixels.values()) {
        for (const unsigned shift : {16U, 8U, 0U, 24U}) {
            rgba.push_back(pixel >> shift);
        }
    }
    const Context png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1);
    spng_ihdr header{.width = static_cast<std::uint32_t>(pixels.width()),
                     .height = static_cast<std::uint32_t>(pixels.height()),
                     .bit_depth = 8,
                     .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_set_ihdr(png.get(), &header);
    int status =
        spng_encode_image(png.get(), rgba.data(), rgba.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    std::size_t size = 0;
    const std::unique_ptr<void, decltype(&std::free)> file(
        spng_get_png_buffer(png.get(), &size, &status), std::free);
    if (!file) {
        throw std::bad_alloc();
    }
    return {static_cast<const char*>(file.get()), size};
}

} // namespace

std::optional<Cell> pngSize(std::string_view bytes) {
    const Context png(spng_ctx_new(0), spng_ctx_free);
    spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
    spng_ihdr header{};
    if (spng_get_ihdr(png.get(), &header) != SPNG_OK) {
        return std::nullopt;
    }
    return Cell{static_cast<int>(header.width), static_cast<int>(header.height)};
}

std::shared_ptr<const Image> makeImage(std::string name, Raster<Colour> pixels, std::string bytes) {
    std::string digest = Digest().add(pixels.width()).add(pixels.values()).text();
    std::string file = bytes.empty() ? encoded(pixels) : std::move(bytes);
    return std::make_shared<Image>(
        Image{std::move(name), std::move(file), std::move(pixels), std::move(digest)});
}

TilesetPointer tilesetOf(const std::string& name, const std::vector<TileKind>& legend,
                         Cell tileSize) {
    auto set = std::make_shared<Tileset>(Tileset{.tileSize = tileSize});
    set->rest.set("name", name);
    Raster<Colour> pixels(tileSize.x * static_cast<int>(legend.size()), tileSize.y);
    for (const Cell pixel : cellsOf(pixels)) {
        pixels[pixel] = legend[pixel.x / tileSize.x].colour;
    }
    set->sheet.image = makeImage(name, std::move(pixels));
    for (Gid id = 0; id < legend.size(); ++id) {
        Element& tile = set->tiles[id].rest.set("type", legend[id].name);
        tile.setProperty("name", "string", legend[id].name);
        tile.setProperty("walkable", "bool", legend[id].walkable ? "true" : "false");
    }
    return set;
}

} // namespace seedscope::tiled

#include "genlib/formats/png.h"

#include <spng.h>

namespace seedscope {

Result<Raster<Colour>> decodePng(std::string_view bytes, int longestSide) {
    const auto refusal = [](int status) {
        return badInput("not a readable PNG ({}). Export it from your editor as PNG.",
                        spng_strerror(status));
    };
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(0), spng_ctx_free);
    constexpr std::size_t mostChunkBytes = std::size_t{16} << 20U;
    spng_set_chunk_limits(png.get(), mostChunkBytes, mostChunkBytes);
    spng_set_png_buffer(png.get(), bytes.data(), bytes.size());

    spng_ihdr header{};
    if (const int status = spng_get_ihdr(png.get(), &header); status != SPNG_OK) {
        return refusal(status);
    }
    if (std::cmp_greater(std::max(header.width, header.height), longestSide)) {
        return badInput("it is {}×{} pixels, and the limit is {} a side. One pixel is one tile.",
                        header.width, header.height, longestSide);
    }
    Raster<Colour> pixels(static_cast<int>(header.width), static_cast<int>(header.height));
    const int status = spng_decode_image(png.get(), pixels.row(0), pixels.values().size_bytes(),
                                         SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    if (status != SPNG_OK) {
        return refusal(status);
    }
    for (Colour& pixel : pixels.values()) {
        const Colour abgr = pixel;
        pixel = (abgr & 0xff00ff00U) | ((abgr & 0xffU) << 16U) | ((abgr >> 16U) & 0xffU);
    }
    return pixels;
}

} // namespace seedscope

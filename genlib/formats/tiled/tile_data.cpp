#include "genlib/formats/tiled/tile_data.h"

#include "genlib/core/text.h"
#include "genlib/formats/tiled/refusal.h"

#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <bit>
#include <cstring>

namespace seedscope::tiled {
namespace {

static_assert(std::endian::native == std::endian::little, "tiles are copied as bytes");

constexpr std::size_t mostCsvTiles = std::size_t{1} << 20U;
constexpr std::string_view base64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string fromBase64(std::string_view text) {
    std::string bytes;
    unsigned bits = 0;
    unsigned count = 0;
    for (const char letter : text) {
        if (const std::size_t digit = base64Digits.find(letter); digit != std::string_view::npos) {
            bits = bits << 6U | digit;
            count += 6;
            if (count >= 8) {
                count -= 8;
                bytes += static_cast<char>(bits >> count);
            }
        } else if (std::string_view("= \t\r\n").find(letter) == std::string_view::npos) {
            refuse("its tiles are not base64: they hold {}.", inQuotes({&letter, 1}));
        }
    }
    return bytes;
}

std::string toBase64(std::span<const Bytef> bytes) {
    std::string text;
    for (std::size_t start = 0; start < bytes.size(); start += 3) {
        unsigned bits = 0;
        for (std::size_t i = start; i < start + 3; ++i) {
            bits = bits << 8U | (i < bytes.size() ? bytes[i] : 0U);
        }
        for (unsigned i = 0; i < 4; ++i) {
            text += start + i <= bytes.size() ? base64Digits[bits >> (18 - 6 * i) & 63U] : '=';
        }
    }
    return text;
}

/// Whether `packed` is whole, and fills `tiles` exactly.
bool unpack(std::string_view compression, const std::string& packed, std::span<Gid> tiles) {
    if (compression.empty()) {
        std::memcpy(tiles.data(), packed.data(), std::min(packed.size(), tiles.size_bytes()));
        return packed.size() == tiles.size_bytes();
    }
    if (compression == "zstd") {
        return ZSTD_decompress(tiles.data(), tiles.size_bytes(), packed.data(), packed.size()) ==
               tiles.size_bytes();
    }
    if (compression != "zlib" && compression != "gzip") {
        refuse("its compression is {}. Choose zlib, gzip or zstd.", inQuotes(compression));
    }
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = reinterpret_cast<Bytef*>(tiles.data()),
                    .avail_out = static_cast<uInt>(tiles.size_bytes())};
    constexpr int eitherHeader = 32;
    const bool ended = inflateInit2(&stream, MAX_WBITS + eitherHeader) == Z_OK &&
                       inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return ended && stream.avail_out == 0;
}

} // namespace

Raster<Gid> decodeTiles(const Element& data, const Element& holder, Cell size) {
    Raster<Gid> tiles(size.x, size.y);
    const std::string_view encoding = data.get("encoding");
    if (encoding == "base64") {
        if (!unpack(data.get("compression"), fromBase64(holder.text), tiles.values())) {
            refuse("its data is damaged, or does not hold {}×{} tiles.", size.x, size.y);
        }
        return tiles;
    }
    if (!encoding.empty() && encoding != "csv") {
        refuse("its encoding is {}. Choose CSV or base64.", inQuotes(encoding));
    }
    const bool asElements = !holder.children.empty();
    const std::size_t count =
        asElements ? holder.children.size() : std::ranges::count(holder.text, ',') + 1;
    if (count != tiles.size()) {
        refuse("it holds {} tiles, and should hold {}×{}.", count, size.x, size.y);
    }
    std::string_view rest = holder.text;
    for (std::size_t i = 0; i < count; ++i) {
        const std::string_view field = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(field.size() + 1, rest.size()));
        const std::string_view text = asElements ? holder.children[i].get("gid") : trimmed(field);
        const std::optional<Gid> gid = asElements && text.empty() ? 0 : parseNumber<Gid>(text);
        if (!gid) {
            refuse("tile ({}, {}) is {}, which is no tile's number.", i % size.x, i / size.x,
                   inQuotes(text));
        }
        tiles.values()[i] = *gid;
    }
    return tiles;
}

Element encodeTiles(const Raster<Gid>& tiles) {
    Element data{"data"};
    if (tiles.size() <= mostCsvTiles) {
        data.set("encoding", "csv").text += '\n';
        for (int y = 0; y < tiles.height(); ++y) {
            data.text += fmt::format("{}{}\n", fmt::join(tiles.row(y), tiles.row(y + 1), ","),
                                     y + 1 < tiles.height() ? "," : "");
        }
        return data;
    }
    uLongf size = compressBound(tiles.values().size_bytes());
    std::vector<Bytef> packed(size);
    if (compress2(packed.data(), &size, reinterpret_cast<const Bytef*>(tiles.row(0)),
                  tiles.values().size_bytes(), Z_BEST_SPEED) != Z_OK) {
        throw std::bad_alloc();
    }
    data.set("encoding", "base64").set("compression", "zlib").text =
        toBase64({packed.data(), size});
    return data;
}

} // namespace seedscope::tiled

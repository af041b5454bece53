#include "netdebug/capture/codec/compression.h"

#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <memory>

namespace seedscope::capture {
namespace {

constexpr std::size_t largestPart = std::size_t{128} << 20U;

using Checksum = std::uint32_t;

Checksum checksumOf(std::string_view bytes) {
    return static_cast<Checksum>(XXH3_64bits(bytes.data(), bytes.size()));
}

std::size_t checked(std::size_t code) {
    if (ZSTD_isError(code) != 0) {
        throw Trouble(ZSTD_getErrorName(code));
    }
    return code;
}

} // namespace

std::string compress(const Output& output, int level, std::string_view prefix) {
    const std::string& bytes = output.bytes;
    if (bytes.empty()) {
        return {};
    }
    if (bytes.size() > largestPart) {
        throw Trouble(
            "the entities of one frame have more than 128 MiB of kinds, shapes and props");
    }
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> owner(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
    ZSTD_CCtx* context = owner.get();
    ZSTD_CCtx_reset(context, ZSTD_reset_session_and_parameters);
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level);
    const int reach = static_cast<int>(std::bit_width(prefix.size() + bytes.size()));
    ZSTD_CCtx_setParameter(context, ZSTD_c_windowLog, std::clamp(reach, 17, 27));
    ZSTD_CCtx_setPledgedSrcSize(context, bytes.size());
    ZSTD_CCtx_refPrefix(context, prefix.data(), prefix.size());

    std::string packed(sizeof(Checksum) + ZSTD_compressBound(bytes.size()) + 8 * output.cuts.size(),
                       '\0');
    ZSTD_outBuffer out{packed.data(), packed.size(), sizeof(Checksum)};
    ZSTD_inBuffer in{bytes.data(), 0, 0};
    const auto feed = [&](std::size_t end, ZSTD_EndDirective then) {
        in.size = end;
        require(checked(ZSTD_compressStream2(context, &out, &in, then)) == 0);
    };
    for (const std::size_t cut : output.cuts) {
        feed(cut, ZSTD_e_flush);
    }
    feed(bytes.size(), ZSTD_e_end);
    packed.resize(out.pos);
    packed.shrink_to_fit();
    const Checksum checksum = checksumOf(std::string_view(packed).substr(sizeof(Checksum)));
    std::memcpy(packed.data(), &checksum, sizeof checksum);
    return packed;
}

std::string decompress(std::string_view packed, std::string_view prefix) {
    if (packed.empty()) {
        return {};
    }
    Input input(packed);
    Checksum checksum = 0;
    input.take(sizeof checksum).copy(reinterpret_cast<char*>(&checksum), sizeof checksum);
    const std::string_view frame = input.take(input.left());
    const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    require(checksum == checksumOf(frame) && size <= largestPart);

    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> owner(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
    ZSTD_DCtx_reset(owner.get(), ZSTD_reset_session_and_parameters);
    ZSTD_DCtx_refPrefix(owner.get(), prefix.data(), prefix.size());
    std::string bytes(size, '\0');
    require(ZSTD_decompressDCtx(owner.get(), bytes.data(), size, frame.data(), frame.size()) ==
            size);
    return bytes;
}

} // namespace seedscope::capture

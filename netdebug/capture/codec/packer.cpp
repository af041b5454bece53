#include "netdebug/capture/codec/packer.h"

#include "netdebug/capture/codec/compression.h"

namespace seedscope::capture {
namespace {

constexpr Parts<int> levels{6, 6, 6, 1};
constexpr int longestWithBase = 4;
constexpr int longestWithout = 16;

std::string compressPart(Part part, const Output& raw, std::string_view prefix = {}) {
    std::string packed = compress(raw, levels[part], prefix);
    // In noise such as an image in base64, the matches of a closer search cost more than they save.
    if (part == EventsPart && packed.size() > raw.bytes.size() / 3 * 2) {
        std::string quick = compress(raw, 1, prefix);
        return quick.size() < packed.size() ? std::move(quick) : std::move(packed);
    }
    return packed;
}

Parts<std::string> compressAll(const Parts<Output>& raw, const Parts<Output>& against = {}) {
    Parts<std::string> parts;
    for (const Part part : allParts) {
        parts[part] = compressPart(part, raw[part], against[part].bytes);
    }
    return parts;
}

std::size_t bytesOf(const Parts<std::string>& parts) {
    std::size_t bytes = 0;
    for (const std::string& part : parts) {
        bytes += part.size();
    }
    return bytes;
}

} // namespace

std::size_t Packed::bytes() const {
    return bytesOf(parts);
}

Packed Packer::pack(const Passage& passage, PassageId id, PeerId peer, bool sealed) {
    Parts<Output> raw{packOutline(passage), packEvents(passage, style_)};
    packRows(passage, raw[StartsPart], raw[MotionPart]);
    Packed packed{id, peer, baseId_, sealed, compressAll(raw, base_)};
    if (!sealed) {
        return packed;
    }
    const bool changed = packed.bytes() > 2 * lastBytes_ || 2 * packed.bytes() < lastBytes_;
    if (++sinceReview_ >= reviewEvery_ || changed) {
        review(passage, raw, packed);
        sinceReview_ = 0;
    }
    lastBytes_ = packed.bytes();
    previous_ = std::move(raw);
    return packed;
}

void Packer::review(const Passage& passage, Parts<Output>& raw, Packed& packed) {
    const bool isFirst = lastBytes_ == 0;
    Parts<std::string> alone = baseId_ == 0 ? packed.parts : compressAll(raw);
    const std::size_t fresh = isFirst ? 0 : bytesOf(compressAll(raw, previous_));
    const std::size_t now = packed.bytes();
    waste_ += (now - std::min(now, fresh)) * sinceReview_;
    const bool helps = std::min(now, fresh) < bytesOf(alone) - bytesOf(alone) / 32;
    bool renew = baseId_ == 0 || !helps || now + waste_ >= bytesOf(alone);

    const TextStyle other = style_ == TextStyle::Plain ? TextStyle::Columns : TextStyle::Plain;
    Output events = packEvents(passage, other);
    std::string otherwise = compressPart(EventsPart, events);
    const std::size_t saved =
        alone[EventsPart].size() - std::min(alone[EventsPart].size(), otherwise.size());
    if (saved > 0 && (renew || bytesOf(alone) - saved < now)) {
        style_ = other;
        raw[EventsPart] = std::move(events);
        alone[EventsPart] = std::move(otherwise);
        renew = true;
    }
    reviewEvery_ = helps != std::exchange(baseHelps_, helps) || isFirst
                       ? 1
                       : std::min(2 * reviewEvery_, helps ? longestWithBase : longestWithout);
    if (renew) {
        packed.base = 0;
        packed.parts = std::move(alone);
        baseId_ = helps ? packed.id : 0;
        base_ = helps ? raw : Parts<Output>{};
        waste_ = 0;
    }
}

} // namespace seedscope::capture

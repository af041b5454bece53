#pragma once

#include "netdebug/capture/capture.h"
#include "netdebug/capture/contents/coder.h"

// The bytes of each part of a capture. docs/capture-format.md has the rules that they follow.
namespace seedscope::capture {

using ArtPointer = std::shared_ptr<const RoomArt>;
using StoredAssets = std::map<std::string, AssetFiles, std::less<>>;

/// All but the screenshot, the assets and the result.
void code(Coder& coder, Capture& capture);

/// Without its metrics, which the outline has by key.
void code(Coder& coder, Artifact& artifact);

/// The art of all the rooms in a result, which shares tilesets.
void codeArt(Coder& coder, std::vector<ArtPointer>& arts);

template <class T>
std::string encoded(const T& value) {
    Coder coder;
    coder(const_cast<T&>(value));
    return coder.takeBytes();
}

/// Bytes that are left over are a later version's additions.
template <class T>
T decoded(std::string_view bytes) {
    T value;
    Coder coder(bytes);
    coder(value);
    return value;
}

} // namespace seedscope::capture

#pragma once

#include "netdebug/capture/capture.h"
#include "netdebug/capture/contents/parts.h"
#include "tests/support/worlds.h"

namespace seedscope::test {

Capture captureOf(std::string_view source, const Assignments& assignments = {});

/// A dungeon of Tiled rooms from `folder`, with a layer of every other kind laid over it, and with
/// all else that a capture can hold.
Capture fullCapture(const Folder& folder);

/// Written and read again.
Capture reopened(const Capture& capture);

/// With every layer switched on.
QImage pictureOf(const Artifact& artifact);

/// Rooms in `game/rooms` of the folder that take their tiles from `game/tilesets`.
std::string saveRoomsBesideTilesets(Folder& folder);

/// Unpacked.
capture::NamedParts partsIn(const std::string& file);

/// With the right checksums, as a file that was made on purpose has them.
void replacePart(const std::string& file, const std::string& name, const std::string& bytes);

/// A recording of two peers.
inline const std::string sampleRecording =
    SEEDSCOPE_SOURCE_DIR "/tests/capture/samples/format-1.seedcap";

} // namespace seedscope::test

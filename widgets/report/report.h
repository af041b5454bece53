#pragma once

#include "netdebug/capture/capture.h"

// A capture, for readers who have no studio. No report holds more than the capture's file would.
namespace seedscope {

/// For a tracker or a chat: the seed link, what differs from the defaults, the note, the findings.
std::string markdownReport(const Capture& capture);

/// One page with its pictures in it, and no script.
std::string htmlReport(const Capture& capture);

/// The screenshot, or else the result with its pin, over a caption that names the seed, the
/// version and each peer's build. Needs a `QGuiApplication`, for its fonts.
std::string reportPng(const Capture& capture);

/// Writes the recipe with its assets, the result, the pictures and the reports into a folder that
/// exists, and nowhere else. Gives the files, apart from the assets. Needs what `reportPng` needs.
Result<std::vector<std::filesystem::path>> exportContents(const Capture& capture,
                                                          const std::filesystem::path& folder);

struct CaptureItem {
    std::string name;      ///< Such as "Rooms".
    std::string detail;    ///< Such as "12 files of game/rooms".
    std::size_t bytes = 0; ///< Before packing. 0 for the streams, which are not in a `Capture`.
};

/// What the capture holds, to be shown before it is shared.
std::vector<CaptureItem> contentsOf(const Capture& capture);

/// Such as "1.2 MB".
std::string bytesText(std::uint64_t bytes);

} // namespace seedscope

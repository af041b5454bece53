#pragma once

#include "netdebug/capture/stream_store.h"
#include "netdebug/trace/trace.h"

#include <filesystem>
#include <span>

namespace seedscope {

/// Opens one .seedcap, or reads any number of .jsonl streams into a temporary one. However large
/// they are, the trace keeps about `cacheBytes` of frames in memory. A damaged part of a file may
/// show only once it is read: see `Trace::damage`. `goOn` is that of `readStreams`.
Result<std::unique_ptr<Trace>> openTrace(std::span<const std::filesystem::path> files,
                                         std::size_t cacheBytes = Trace::defaultBudget,
                                         const std::function<bool()>& goOn = {});

struct OpenedRun {
    std::unique_ptr<Trace> trace;
    StreamStore store;
};

/// The same, for a caller that may want to clip it.
Result<OpenedRun> openRun(std::span<const std::filesystem::path> files,
                          std::size_t cacheBytes = Trace::defaultBudget,
                          const std::function<bool()>& goOn = {});

/// A trace of a store that no longer grows. Of a peer that is among `parts`, it has only the frames
/// around those times.
Result<std::unique_ptr<Trace>> openPart(const StreamStore& store,
                                        const std::map<PeerId, TimeSpan>& parts = {});

[[nodiscard]] bool isCapture(const std::filesystem::path& file);

/// Writes saved streams to a trace, each as a peer of its own. They take turns by their share read,
/// so that a budget drops the same part of each. Between turns, `goOn` may end it early.
Result<void> readStreams(Trace& trace, std::span<const std::filesystem::path> files,
                         const std::function<bool()>& goOn = {});

} // namespace seedscope

#pragma once

#include "netdebug/capture/capture.h"

#include <functional>

namespace seedscope {

struct StreamChoices {
    double seconds = 30; ///< Up to the moment of the capture, unless the offer has a range.
    bool peerNames = true;
};

/// The run that Debug shows, as it stood at the moment of the capture.
struct StreamOffer {
    double secondsAvailable = 0;
    bool hasRange = false; ///< The user has marked what to keep on the timeline.

    /// What the capture would hold. Quick, for the UI thread.
    std::function<Incident(const StreamChoices&)> describe;

    /// Writes the capture with those streams, and gives it back as it was written. Any thread may
    /// call it. Without peer names, it replaces them wherever they stand, and the screenshot too.
    std::function<Result<Capture>(Capture, const StreamChoices&, const std::filesystem::path&)>
        write;
};

/// What the workspaces have to put into a capture, before the user has had a say.
struct CaptureDraft {
    Capture capture;
    std::optional<StreamOffer> streams;

    /// Stands in for a `capture.seed` that takes time to make. Any thread may call it.
    std::function<Result<CapturedSeed>()> makeSeed;
    std::string expectation; ///< To begin with.
};

} // namespace seedscope

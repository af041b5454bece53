#pragma once

#include "app/studio/design/preview.h"
#include "netdebug/capture/capture.h"

namespace seedscope {

/// A capture's own result, for when its recipe no longer gives it.
struct StoredResult {
    PicturePointer picture; ///< Null if the seed failed before there was anything to show.
    QString reason;         ///< What happens today instead.
    bool runsToday = false; ///< Whether today's result, or its failure, is there to be shown.
};

/// Nothing if `today`, which is what `request` has given, is just what was captured.
std::optional<StoredResult> storedIfOutdated(const CapturedSeed& captured,
                                             const PreviewRequest& request,
                                             const Result<Preview>& today, AssetCache& assets,
                                             const std::stop_token& stop);

} // namespace seedscope

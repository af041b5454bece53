#pragma once

#include <functional>
#include <memory>

namespace seedscope {

namespace capture {
class CaptureFile;
}

/// Where the lines behind a trace are kept. Unlike the trace, any thread may read it, and it stays
/// readable after the run has been closed.
struct StreamStore {
    std::shared_ptr<capture::CaptureFile> file; ///< Null if the run is not being recorded.
    std::function<void()> flush; ///< Waits until a live run's newest lines are there. May be empty.
};

} // namespace seedscope

#pragma once

#include "netdebug/capture/stream_store.h"
#include "netdebug/trace/trace.h"

#include <filesystem>

namespace seedscope {

namespace capture {
class Recording;
}

struct RecorderOptions {
    static constexpr std::uint64_t smallestBudget = std::uint64_t{128} << 10U;
    static constexpr std::uint64_t usualBudget = std::uint64_t{4} << 30U;
    static constexpr std::uint64_t noBudget = std::numeric_limits<std::uint64_t>::max();

    /// Empty for a temporary file, which leaves nothing behind even after a crash. A file that is
    /// there already stays until the first frame or message has been saved.
    std::filesystem::path file;
    std::uint64_t budget = usualBudget;
    /// For a conversion, which is of no use in part: the file appears only on `finish`.
    bool allOrNothing = false;
};

struct RecorderStatus {
    std::uint64_t bytes = 0;
    std::uint64_t budget = 0;
    bool hasDropped = false; ///< `Peer::dropped` says what.
    bool inPlace = false;    ///< The file has its name, or is a temporary one.
    /// Why the last commit failed, such as a full disk. The recorder keeps trying, and catches up
    /// if it can, unless too much has piled up and it has `stopped`. The trace goes on either way.
    std::string trouble;
    bool stopped = false;
};

/// Saves all that reaches a trace, twice a second on a thread of its own, and lets the trace page
/// its history in from there. The trace and the recorder may end in either order.
class Recorder {
public:
    /// The trace must have no peers yet.
    static Result<std::unique_ptr<Recorder>> start(Trace& trace, const RecorderOptions& options);

    explicit Recorder(std::shared_ptr<capture::Recording> recording);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    [[nodiscard]] RecorderStatus status() const;

    /// A smaller budget drops chunks at the next commit. Call `Trace::refresh` now and then.
    Result<void> setBudget(std::uint64_t bytes);

    /// Waits until all that has reached the trace is in the file. Any thread may call it.
    Result<void> flush();

    /// Copies the recording as it is now, while it goes on. This takes as long as a copy of the
    /// file does, so any thread may call it.
    Result<void> saveCopy(const std::filesystem::path& file);

    [[nodiscard]] StreamStore store() const;

    /// Saves the rest and stops. The trace can still read all of it.
    Result<void> finish();

private:
    std::shared_ptr<capture::Recording> recording_;
};

/// Reads "500M", "2 GB", "1.5GiB" or a number of bytes. K, M and G are powers of 1024 if an "i"
/// follows, and of 1000 if not.
Result<std::uint64_t> parseBudget(std::string_view text);

} // namespace seedscope

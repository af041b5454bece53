#pragma once

#include "netdebug/capture/capture.h"
#include "netdebug/capture/stream_store.h"
#include "netdebug/diagnosis/monitor.h"
#include "netdebug/incident/redactor.h"

namespace seedscope {

/// A setting of a `CapturedView` whose key begins so holds an id, or the name of a space or
/// channel.
inline constexpr std::string_view namingSetting = "name.";

/// Whether the view is of a game's world, and not of a generator's result.
bool showsRun(const CapturedView& view);

struct ClipOptions {
    Discretion discretion;

    /// Draws the view from the clip's own streams, as a PNG. It is asked where the capture has no
    /// screenshot, or has one of the run that may show what was taken out.
    std::function<std::string(const Trace& clip, const CapturedView&)> illustrate;
};

/// The first and the last of a peer's frames, in any space.
TimeSpan spanOfFrames(const Peer& peer);

/// The part of a range that has been recorded. Fails if there is none.
Result<TimeSpan> cutTo(TimeSpan available, TimeSpan range);

/// A run as it stood at one moment, from which any thread can clip captures while it goes on. It
/// copies how the peers' clocks relate and what has been found, and none of the streams.
class Clipper {
public:
    /// Ranges are on the clock of `leader`: a server, or a client where there is none.
    Clipper(const Trace& trace, const Monitor& monitor, StreamStore store, PeerId leader);

    /// In place of the monitor's, such as with those of an earlier capture.
    void setFindings(std::span<const Finding> findings, const Rules& rules);

    [[nodiscard]] TimeSpan available() const { return available_; }

    /// By each peer's own clock, all that bears on the range. Empty for one that was not there.
    [[nodiscard]] std::map<PeerId, TimeSpan> spansFor(TimeSpan range) const;

    [[nodiscard]] Incident describe(TimeSpan range, const Discretion& discretion) const;

    /// Writes the capture with every peer's stream for the range, and gives it back as it was
    /// written. Of an incident that it has already, the trigger stays.
    Result<Capture> write(Capture capture, TimeSpan range, const ClipOptions& options,
                          const std::filesystem::path& file) const;

private:
    struct Participant {
        PeerId id = 0;
        int seat = 0;
        std::string label;
        protocol::Hello hello;
        std::optional<PeerId> predecessor;
        std::deque<ClockReading> clock;
        TimeSpan frames;
        std::optional<double> offset; ///< Add it to the peer's time to get the leader's.
        std::vector<std::pair<Aligner, double>> lags; ///< Each with its server's offset.

        [[nodiscard]] TimeSpan spanFor(TimeSpan range) const;
    };

    void place(const Trace& trace, const Monitor& monitor, const Peer& leader);
    [[nodiscard]] Redactor redactorFor(TimeSpan range, const Discretion& discretion) const;
    [[nodiscard]] Incident describe(TimeSpan range, Redactor& redactor) const;
    [[nodiscard]] StreamStore copyStreams(TimeSpan range, Redactor& redactor,
                                          const std::filesystem::path& file) const;

    StreamStore store_;
    TimeSpan available_;
    std::map<PeerId, Participant> participants_;
    std::vector<Finding> findings_; ///< On the leader's clock.
};

} // namespace seedscope

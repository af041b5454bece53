#pragma once

#include "netdebug/trace/event_store.h"
#include "netdebug/trace/frame_store.h"

namespace seedscope {

struct NetSample {
    double t = 0;
    protocol::Net net;
    /// How much the round trip varies, in seconds: RFC 3550's running mean of its changes.
    std::optional<double> jitter;
};

/// A mark, hit, gap, suspend, resume or world: what a timeline shows of a whole run.
struct Landmark {
    double t = 0;
    Event message;
    /// A large image, grid, recipe or text is cut from `message`. `Track::whole` has it.
    bool abridged = false;

    PassageId passage = 0;
    mutable std::weak_ptr<const protocol::Timed> whole;
};

[[nodiscard]] bool isLandmark(const protocol::Timed& message);

/// The landmark without its bulk. Null if it is small as it is.
Event abridge(const protocol::Timed& message);

/// All that one peer said about one space.
class Track {
public:
    static constexpr std::size_t mostChannels = 64;
    static constexpr std::size_t mostCounters = 256;
    static constexpr std::size_t mostClients = 4096;

    explicit Track(const Home& home) : frames_(home), events_(home) {}

    [[nodiscard]] const FrameStore& frames() const { return frames_; }
    [[nodiscard]] const std::deque<NetSample>& net() const { return net_; }

    /// In the order of their times. Nothing is unpacked for these.
    [[nodiscard]] const std::deque<Landmark>& landmarks() const { return landmarks_; }

    /// The message with its image or grid. The pointer stays the same while anyone holds it.
    [[nodiscard]] Event whole(const Landmark& landmark) const;

    /// The newest value of each counter, and the values at a time.
    [[nodiscard]] const std::map<std::string, double>& counters() const;
    [[nodiscard]] std::map<std::string, double> countersAt(double t) const;

    /// The newest level and the level at a time, or null. One message always gives one pointer.
    [[nodiscard]] std::shared_ptr<const protocol::World> world() const;
    [[nodiscard]] std::shared_ptr<const protocol::World> worldAt(double t) const;

    [[nodiscard]] std::vector<std::string> channels() const;

    /// What the channel showed at that time, or null.
    [[nodiscard]] std::shared_ptr<const protocol::Draw> drawing(const std::string& channel,
                                                                double t) const;

    /// What the client of that name should have seen at that time. Null means everything.
    [[nodiscard]] std::shared_ptr<const protocol::Relevant> relevantAt(const std::string& client,
                                                                       double t) const;

    /// Every message but frames and `net` with `from < t <= to`, in the order of their times.
    [[nodiscard]] Events events(double from, double to) const { return events_.between(from, to); }

    /// What stays in memory whatever the cache does.
    [[nodiscard]] std::size_t bytes() const;

    Result<void> append(const protocol::Timed& message, PassageId passage);

    /// These add what is on the shelf already. Of messages, only `net` and landmarks are needed.
    void recall(const FrameOutline& frame, PassageId passage) { frames_.recall(frame, passage); }
    void recall(EventOutline outline, PassageId passage);
    void recall(const protocol::Timed& message, bool abridged, PassageId passage);

    /// Says that frames are missing before the next one.
    void markBreak() { frames_.markBreak(); }

    /// Lets the pages that are being filled leave memory.
    void closePages();

    /// Drops the passages up to that one, but for what still holds. Gives the times of its frames.
    TimeSpan drop(PassageId through);

    /// Gives up what still holds too.
    void forgetHeld();

private:
    [[nodiscard]] Result<void> checkLimits(const protocol::Timed& message) const;
    void addNet(double t, const protocol::Net& net, PassageId passage);
    void addLandmark(const Landmark& landmark);

    FrameStore frames_;
    EventStore events_;
    std::deque<NetSample> net_;
    std::map<PassageId, std::size_t> netCounts_;
    std::optional<NetSample> lastRoundTrip_;
    std::deque<Landmark> landmarks_;
    std::size_t landmarkBytes_ = 0;
    std::deque<Landmark> worlds_;
    mutable std::optional<std::map<std::string, double>> counters_;
};

} // namespace seedscope

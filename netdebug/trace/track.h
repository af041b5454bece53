#pragma once

#include "netdebug/trace/frame_store.h"

namespace seedscope {

struct NetSample {
    double t = 0;
    protocol::Net net;
    /// How much the round trip varies, in seconds: RFC 3550's running mean of its changes.
    std::optional<double> jitter;
};

using Events = std::vector<std::shared_ptr<const protocol::Timed>>;

/// All that one peer said about one space.
class Track {
public:
    static constexpr std::size_t mostChannels = 64;
    static constexpr std::size_t mostCounters = 256;

    /// `bytes` is the length of the message's line.
    Result<void> append(protocol::Timed message, std::size_t bytes);

    /// Says that frames are missing before the next one.
    void markBreak() { frames_.markBreak(); }

    /// Frees the oldest part of whatever takes the most room.
    void dropOldest();

    [[nodiscard]] const FrameStore& frames() const { return frames_; }
    [[nodiscard]] const std::deque<NetSample>& net() const { return net_; }

    /// The newest value of each counter.
    [[nodiscard]] const std::map<std::string, double>& counters() const { return counters_; }

    /// The newest level, or null. The pointer changes only when another `world` arrives.
    [[nodiscard]] const std::shared_ptr<const protocol::World>& world() const { return world_; }

    [[nodiscard]] std::vector<std::string> channels() const;

    /// What the channel showed at that time, or null.
    [[nodiscard]] std::shared_ptr<const protocol::Draw> drawing(const std::string& channel,
                                                                double t) const;

    /// Every message but frames and `net` with `from < t <= to`, in the order of their times.
    [[nodiscard]] Events events(double from, double to) const;

    /// Of the history, which `dropOldest` can free.
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Event {
        std::shared_ptr<const protocol::Timed> message;
        std::size_t bytes = 0;
    };

    void addNet(double t, const protocol::Net& net);
    Result<void> hold(const std::shared_ptr<const protocol::Timed>& message);

    FrameStore frames_;
    std::deque<NetSample> net_;
    std::deque<Event> events_;
    std::size_t eventBytes_ = 0;
    std::optional<NetSample> lastRoundTrip_;
    std::map<std::string, double> counters_;
    std::shared_ptr<const protocol::World> world_;
    std::map<std::string, std::shared_ptr<const protocol::Timed>> drawings_;
};

} // namespace seedscope

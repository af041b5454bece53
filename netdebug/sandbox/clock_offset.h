#pragma once

#include <deque>

namespace seedscope::sandbox {

/// The difference between two clocks, from noisy samples. It stands still while they roughly agree
/// with it: an offset that followed the jitter would make everything on screen waver.
class ClockOffset {
public:
    explicit ClockOffset(double tolerance) : tolerance_(tolerance) {}

    void add(double sample, double now);

    /// Whether there have been enough samples for `seconds` to hold still.
    [[nodiscard]] bool settled() const;
    [[nodiscard]] double seconds() const { return seconds_; }

private:
    double tolerance_;
    std::deque<double> samples_;
    double seconds_ = 0;
    double sampledAt_ = 0;
    bool slewing_ = false;
};

} // namespace seedscope::sandbox

#pragma once

#include <chrono>
#include <functional>
#include <string>

namespace seedscope::cli {

/// A bar with the rate and the time left, on standard error if that is a terminal. Work that ends
/// within a moment shows none, and the bar leaves no trace.
class ProgressBar {
public:
    /// `unit` is a plural, such as "seeds". `remark` is asked for more to say at each drawing.
    /// With a `total` of 0, for work whose end is not known, it only counts.
    ProgressBar(double total, std::string unit, std::function<std::string()> remark = {});
    ~ProgressBar() { clear(); }
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// Cheap enough to call for every item.
    void update(double done);

    /// Frees the line for other output, until a later `update`.
    void clear();

private:
    using Clock = std::chrono::steady_clock;

    double total_;
    std::string unit_;
    std::function<std::string()> remark_;
    bool onTerminal_;
    bool drawn_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point lastDrawing_ = start_;
};

} // namespace seedscope::cli

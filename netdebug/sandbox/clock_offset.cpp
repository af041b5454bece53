#include "netdebug/sandbox/clock_offset.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace seedscope::sandbox {
namespace {

constexpr std::size_t enoughSamples = 11;
constexpr std::size_t keptSamples = 151;
constexpr double slewRate = 0.05; // Seconds a second: too slight to see.
constexpr double longestSlew = 0.5;

} // namespace

void ClockOffset::add(double sample, double now) {
    const bool wasSettled = settled();
    samples_.push_back(sample);
    if (samples_.size() > keptSamples) {
        samples_.pop_front();
    }
    // The median ignores the burst of late packets that follows a stall.
    std::vector<double> ranked(samples_.begin(), samples_.end());
    const auto median = ranked.begin() + std::ssize(ranked) / 2;
    std::ranges::nth_element(ranked, median);

    const double error = *median - seconds_;
    const double stride = slewRate * (now - std::exchange(sampledAt_, now));
    if (!wasSettled || std::abs(error) > longestSlew) {
        seconds_ = *median;
    } else if (slewing_ || std::abs(error) > tolerance_) {
        seconds_ += std::clamp(error, -stride, stride);
        slewing_ = std::abs(error) > stride;
    }
}

bool ClockOffset::settled() const {
    return samples_.size() >= enoughSamples;
}

} // namespace seedscope::sandbox

#include "netdebug/sandbox/link/meters.h"

#include <algorithm>

namespace seedscope::sandbox {
namespace {

constexpr int remembered = 100;
constexpr int mostOvertaking = 12;

} // namespace

void RateMeter::add(std::size_t bytes, double now) {
    packets_.emplace_back(now, bytes);
    while (packets_.front().first <= now - 1) {
        packets_.pop_front();
    }
}

double RateMeter::perSecond(double now) const {
    std::size_t sum = 0;
    for (const auto& [time, bytes] : packets_) {
        sum += time > now - 1 ? bytes : 0;
    }
    return static_cast<double>(sum);
}

int LossMeter::add(std::int64_t sequence) {
    std::int64_t next = std::max(next_.value_or(sequence), sequence - remembered);
    early_.insert(sequence);
    early_.erase(early_.begin(), early_.lower_bound(next));
    int givenUp = 0;
    for (; early_.contains(next) || next < sequence - mostOvertaking; ++next) {
        lost_.push_back(early_.erase(next) == 0);
        givenUp += lost_.back() ? 1 : 0;
        if (lost_.size() > remembered) {
            lost_.pop_front();
        }
    }
    next_ = next;
    return givenUp;
}

std::optional<double> LossMeter::share() const {
    if (lost_.empty()) {
        return std::nullopt;
    }
    return static_cast<double>(std::ranges::count(lost_, true)) / lost_.size();
}

} // namespace seedscope::sandbox

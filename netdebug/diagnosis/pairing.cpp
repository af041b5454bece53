#include "netdebug/diagnosis/pairing.h"

namespace seedscope {

Party::Party(const Peer& of, const std::string& space)
    : peer(of), track(*of.track(space)), general(space.empty() ? nullptr : of.track("")) {}

Events Party::events(const Interval& times) const {
    Events found = track.events(times.from, times.to);
    // A peer with frames that name no space means that space by such messages.
    if (general != nullptr && general->frames().empty()) {
        std::ranges::move(general->events(times.from, times.to), std::back_inserter(found));
        std::ranges::stable_sort(found, {}, [](const auto& event) { return event->t; });
    }
    return found;
}

const std::deque<NetSample>& Party::net() const {
    return (track.net().empty() && general != nullptr ? *general : track).net();
}

std::shared_ptr<const protocol::World> Party::worldAt(double t) const {
    return track.worldAt(t);
}

std::optional<double> Party::roundTrip(double t) const {
    constexpr std::ptrdiff_t reach = 8;
    const std::deque<NetSample>& net = this->net();
    const auto next = std::ranges::upper_bound(net, t, {}, &NetSample::t);
    std::vector<double> trips;
    // Other `net` messages may come with every snapshot, and the round trip only now and then.
    for (std::ptrdiff_t width = reach; trips.empty() && width <= 64 * reach; width *= 8) {
        const auto end = next + std::min(width, net.end() - next);
        for (auto sample = next - std::min(width, next - net.begin()); sample != end; ++sample) {
            if (sample->net.roundTrip) {
                trips.push_back(*sample->net.roundTrip);
            }
        }
    }
    return trips.empty() ? std::nullopt : std::optional(median(std::move(trips)));
}

double Party::frameInterval(double t) const {
    constexpr std::size_t count = 24;
    const std::size_t end = std::min(std::max(frames().countUntil(t), count), frames().size());
    std::vector<double> intervals;
    for (std::size_t i = end - std::min(end, count) + 1; i < end; ++i) {
        intervals.push_back(frames().timeOf(i) - frames().timeOf(i - 1));
    }
    return quantile(std::move(intervals), 0.7);
}

} // namespace seedscope

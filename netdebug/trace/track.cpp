#include "netdebug/trace/track.h"

#include "genlib/core/text.h"

namespace seedscope {

using namespace protocol;

namespace {

constexpr auto timeOfEvent = [](const auto& event) { return event.message->t; };

} // namespace

Result<void> Track::append(Timed message, std::size_t bytes) {
    if (const auto* frame = std::get_if<Frame>(&message.body)) {
        return frames_.append(message.t, *frame);
    }
    if (const auto* net = std::get_if<Net>(&message.body)) {
        addNet(message.t, *net);
        return {};
    }
    // Parsed numbers take about twice the room of their text.
    Event event{std::make_shared<const Timed>(std::move(message)), sizeof(Timed) + 2 * bytes};
    SEEDSCOPE_CHECK(hold(event.message));
    eventBytes_ += event.bytes;
    const auto place = std::ranges::upper_bound(events_, event.message->t, {}, timeOfEvent);
    events_.insert(place, std::move(event));
    return {};
}

void Track::addNet(double t, const Net& net) {
    NetSample& sample = net_.emplace_back(NetSample{t, net});
    if (!net.roundTrip) {
        return;
    }
    if (lastRoundTrip_) {
        const double change = std::abs(*net.roundTrip - *lastRoundTrip_->net.roundTrip);
        sample.jitter = std::lerp(lastRoundTrip_->jitter.value_or(change), change, 1.0 / 16);
    }
    lastRoundTrip_ = sample;
}

Result<void> Track::hold(const std::shared_ptr<const Timed>& message) {
    const Timed::Body& body = message->body;
    if (const auto* world = std::get_if<World>(&body)) {
        world_ = {message, world};
    } else if (const auto* draw = std::get_if<Draw>(&body)) {
        if (drawings_.size() == mostChannels && !drawings_.contains(draw->channel)) {
            return badInput("the channel {} is past the limit of {} channels",
                            inQuotes(draw->channel), mostChannels);
        }
        drawings_[draw->channel] = message;
    } else if (const auto* counters = std::get_if<Counters>(&body)) {
        for (const auto& [name, value] : counters->values) {
            if (counters_.size() == mostCounters && !counters_.contains(name)) {
                return badInput("the counter {} is past the limit of {} counters", inQuotes(name),
                                mostCounters);
            }
            counters_[name] = value;
        }
    } else if (std::holds_alternative<Gap>(body) || std::holds_alternative<Suspend>(body)) {
        markBreak();
    }
    return {};
}

Events Track::events(double from, double to) const {
    Events found;
    for (auto event = std::ranges::upper_bound(events_, from, {}, timeOfEvent);
         event != events_.end() && event->message->t <= to; ++event) {
        found.push_back(event->message);
    }
    return found;
}

std::vector<std::string> Track::channels() const {
    std::vector<std::string> names;
    names.reserve(drawings_.size());
    for (const auto& drawing : drawings_) {
        names.push_back(drawing.first);
    }
    return names;
}

std::shared_ptr<const Draw> Track::drawing(const std::string& channel, double t) const {
    const auto shownThen = [&](const std::shared_ptr<const Timed>& message) {
        const auto* draw = std::get_if<Draw>(&message->body);
        const bool shown = draw != nullptr && message->t <= t && draw->channel == channel;
        return shown ? std::shared_ptr<const Draw>(message, draw) : nullptr;
    };
    const auto newest = drawings_.find(channel);
    if (newest == drawings_.end()) {
        return nullptr;
    }
    std::shared_ptr<const Draw> found = shownThen(newest->second);
    for (auto event = events_.rbegin(); !found && event != events_.rend(); ++event) {
        found = shownThen(event->message);
    }
    return found;
}

std::size_t Track::bytes() const {
    return frames_.bytes() + eventBytes_ + net_.size() * sizeof(NetSample);
}

void Track::dropOldest() {
    const std::size_t netBytes = net_.size() * sizeof(NetSample);
    if (frames_.bytes() > std::max(eventBytes_, netBytes)) {
        frames_.dropOldestChunk();
    } else if (eventBytes_ > netBytes) {
        for (const std::size_t kept = eventBytes_ / 8 * 7; eventBytes_ > kept;
             events_.pop_front()) {
            eventBytes_ -= events_.front().bytes;
        }
    } else {
        net_.erase(net_.begin(), net_.end() - static_cast<std::ptrdiff_t>(net_.size() / 8 * 7));
    }
}

} // namespace seedscope

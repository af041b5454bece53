#include "netdebug/trace/track.h"

#include "genlib/core/text.h"

namespace seedscope {

using namespace protocol;

namespace {

constexpr double forEver = std::numeric_limits<double>::infinity();
constexpr std::size_t smallBytes = 1024;

template <class Body>
std::shared_ptr<const Body> bodyOf(const Event& event) {
    const Body* body = event ? std::get_if<Body>(&event->body) : nullptr;
    return body != nullptr ? std::shared_ptr<const Body>(event, body) : nullptr;
}

/// At the start of a character.
std::string cutShort(const std::string& text) {
    std::size_t end = std::min(text.size(), smallBytes / 4);
    while (end < text.size() && (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80U) {
        --end;
    }
    return text.substr(0, end);
}

void insertByTime(std::deque<Landmark>& landmarks, const Landmark& landmark) {
    landmarks.insert(std::ranges::upper_bound(landmarks, landmark.t, {}, &Landmark::t), landmark);
}

} // namespace

bool isLandmark(const Timed& message) {
    return std::visit(
        []<class Body>(const Body&) {
            return std::is_same_v<Body, Mark> || std::is_same_v<Body, Hit> ||
                   std::is_same_v<Body, Gap> || std::is_same_v<Body, Suspend> ||
                   std::is_same_v<Body, Resume> || std::is_same_v<Body, World>;
        },
        message.body);
}

Event abridge(const Timed& message) {
    if (bytesOf(message) - sizeof(Timed) <= smallBytes) {
        return nullptr;
    }
    Timed brief{message.t, message.space};
    if (const auto* mark = std::get_if<Mark>(&message.body)) {
        brief.body = Mark{cutShort(mark->text), mark->position};
    } else {
        const auto& world = std::get<World>(message.body);
        brief.body =
            World{{}, world.seed, world.level, world.digest, {}, world.tileSize, world.origin};
    }
    return std::make_shared<const Timed>(std::move(brief));
}

Result<void> Track::append(const Timed& message, PassageId passage) {
    const Timed::Body& body = message.body;
    if (const auto* frame = std::get_if<Frame>(&body)) {
        return frames_.append(message.t, *frame, passage);
    }
    if (const auto* net = std::get_if<Net>(&body)) {
        addNet(message.t, *net, passage);
        return {};
    }
    SEEDSCOPE_CHECK(checkLimits(message));
    const Event event = std::make_shared<const Timed>(message);
    events_.append(event, passage);
    if (isLandmark(message)) {
        const Event brief = abridge(message);
        addLandmark({message.t, brief ? brief : event, brief != nullptr, passage, event});
    }
    if (std::holds_alternative<Counters>(body)) {
        counters_.reset();
    } else if (std::holds_alternative<Gap>(body) || std::holds_alternative<Suspend>(body)) {
        markBreak();
    }
    return {};
}

Result<void> Track::checkLimits(const Timed& message) const {
    constexpr std::pair<const char*, std::size_t> limits[] = {{"world", 1},
                                                              {"channel", mostChannels},
                                                              {"client", mostClients},
                                                              {"counter", mostCounters}};
    std::size_t added = 0;
    for (const Topic& topic : topicsOf(message)) {
        const std::vector<std::string>& names = events_.names(topic.kind);
        const auto [what, most] = limits[static_cast<std::size_t>(topic.kind)];
        if (!std::ranges::binary_search(names, topic.name) && names.size() + ++added > most) {
            return badInput("the {0} {1} is past the limit of {2} {0}s", what, inQuotes(topic.name),
                            most);
        }
    }
    return {};
}

void Track::recall(EventOutline outline, PassageId passage) {
    events_.recall(std::move(outline), passage);
}

void Track::recall(const Timed& message, bool abridged, PassageId passage) {
    if (const auto* net = std::get_if<Net>(&message.body)) {
        addNet(message.t, *net, passage);
    } else if (isLandmark(message)) {
        const Event brief = abridge(message);
        addLandmark({message.t, brief ? brief : std::make_shared<const Timed>(message),
                     abridged || brief, passage});
    }
}

void Track::addNet(double t, const Net& net, PassageId passage) {
    NetSample& sample = net_.emplace_back(NetSample{t, net});
    ++netCounts_[passage];
    if (!net.roundTrip) {
        return;
    }
    if (lastRoundTrip_) {
        const double change = std::abs(*net.roundTrip - *lastRoundTrip_->net.roundTrip);
        sample.jitter = std::lerp(lastRoundTrip_->jitter.value_or(change), change, 1.0 / 16);
    }
    lastRoundTrip_ = sample;
}

void Track::addLandmark(const Landmark& landmark) {
    landmarkBytes_ += sizeof(Landmark) + bytesOf(*landmark.message);
    insertByTime(landmarks_, landmark);
    if (std::holds_alternative<World>(landmark.message->body)) {
        insertByTime(worlds_, landmark);
    }
}

Event Track::whole(const Landmark& landmark) const {
    if (!landmark.abridged) {
        return landmark.message;
    }
    if (Event held = landmark.whole.lock()) {
        return held;
    }
    const auto isLike = [&](const Event& other) {
        return other->body.index() == landmark.message->body.index();
    };
    // Several may share a time. They are in the same order here as in their passage.
    std::size_t later = 0;
    for (const Landmark& other :
         std::ranges::equal_range(landmarks_, landmark.t, {}, &Landmark::t)) {
        const bool isRival = other.passage == landmark.passage && isLike(other.message);
        later = other.message == landmark.message ? 0 : later + (isRival ? 1 : 0);
    }
    Events found = events_.at(landmark.passage, landmark.t);
    std::erase_if(found, std::not_fn(isLike));
    if (later >= found.size()) {
        return landmark.message;
    }
    landmark.whole = found[found.size() - 1 - later];
    return found[found.size() - 1 - later];
}

std::shared_ptr<const World> Track::worldAt(double t) const {
    const auto after = std::ranges::upper_bound(worlds_, t, {}, &Landmark::t);
    return after == worlds_.begin() ? nullptr : bodyOf<World>(whole(*std::prev(after)));
}

std::shared_ptr<const World> Track::world() const {
    return worldAt(forEver);
}

const std::map<std::string, double>& Track::counters() const {
    if (!counters_) {
        counters_ = countersAt(forEver);
    }
    return *counters_;
}

std::map<std::string, double> Track::countersAt(double t) const {
    std::map<std::string, double> values;
    for (const std::string& name : events_.names(Topic::Kind::Counter)) {
        if (const auto sent = bodyOf<Counters>(events_.latest({Topic::Kind::Counter, name}, t))) {
            values[name] = sent->values.at(name);
        }
    }
    return values;
}

std::vector<std::string> Track::channels() const {
    return events_.names(Topic::Kind::Drawing);
}

std::shared_ptr<const Draw> Track::drawing(const std::string& channel, double t) const {
    return bodyOf<Draw>(events_.latest({Topic::Kind::Drawing, channel}, t));
}

std::shared_ptr<const Relevant> Track::relevantAt(const std::string& client, double t) const {
    return bodyOf<Relevant>(events_.latest({Topic::Kind::Relevance, client}, t));
}

std::size_t Track::bytes() const {
    return frames_.bytes() + events_.bytes() + net_.size() * sizeof(NetSample) + landmarkBytes_;
}

void Track::closePages() {
    frames_.closePage();
    events_.closePage();
}

TimeSpan Track::drop(PassageId through) {
    const TimeSpan gone = frames_.drop(through);
    events_.drop(through);
    counters_.reset();
    for (auto count = netCounts_.begin(); count != netCounts_.end() && count->first <= through;
         count = netCounts_.erase(count)) {
        net_.erase(net_.begin(), net_.begin() + static_cast<std::ptrdiff_t>(count->second));
    }
    const auto isOld = [through](const Landmark& landmark) { return landmark.passage <= through; };
    const auto lastWorld = std::find_if(worlds_.rbegin(), worlds_.rend(), isOld);
    const Event holds = lastWorld == worlds_.rend() ? nullptr : lastWorld->message;
    const auto goes = [&](const Landmark& each) { return isOld(each) && each.message != holds; };
    for (const Landmark& landmark : landmarks_) {
        landmarkBytes_ -= goes(landmark) ? sizeof(Landmark) + bytesOf(*landmark.message) : 0;
    }
    std::erase_if(landmarks_, goes);
    std::erase_if(worlds_, goes);
    return gone;
}

void Track::forgetHeld() {
    frames_.forgetEntities();
    events_.forgetHeld();
    landmarks_.clear();
    worlds_.clear();
    landmarkBytes_ = 0;
}

} // namespace seedscope

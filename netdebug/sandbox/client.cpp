#include "netdebug/sandbox/client.h"

#include "genlib/core/text.h"
#include "genlib/generators/rooms/rooms.h"

namespace seedscope::sandbox {
namespace {

/// Commands aim to reach the server this share of the interpolation delay before their tick.
constexpr double leadShare = 0.5;
/// A clock offset may be wrong by this share of the interpolation delay before it is moved.
constexpr double toleranceShare = 0.3;
/// With no word from the server for this many seconds, the player stops.
constexpr int longestPrediction = 3;

} // namespace

Client::Visit::Visit(PeerId server, Welcome welcome, Level level, const ClientOptions& options)
    : server(server), welcome(std::move(welcome)), level(std::move(level)),
      pilot(this->level.tiles, options.seed), downward(options.interpolationDelay * toleranceShare),
      upward(downward) {}

Result<ClientNews> Client::update(double now) {
    ClientNews news;
    while (const auto event = channel_.receive(now)) {
        SEEDSCOPE_CHECK(handle(*event, now, news));
    }
    if (visit_) {
        sendInput(now);
    }
    return news;
}

Result<void> Client::handle(const LinkEvent& event, double now, ClientNews& news) {
    if (event.type != LinkEvent::Type::Packet && visit_) {
        news = {.left = std::exchange(visit_, nullptr)->welcome.space};
    }
    if (event.type == LinkEvent::Type::Connected) {
        channel_.send(event.peer, Join{options_.space}, Delivery::Reliable, now);
    }
    auto message = channel_.read(event, now);
    if (!message) {
        return {};
    }
    if (auto* snapshot = std::get_if<Snapshot>(&*message); snapshot != nullptr && visit_) {
        absorb(std::move(*snapshot), now, news);
    } else if (auto* welcome = std::get_if<Welcome>(&*message); welcome != nullptr && !visit_) {
        news.joined = true;
        return enter(event.peer, std::move(*welcome));
    } else if (auto* refusal = std::get_if<Refusal>(&*message)) {
        std::ranges::transform(refusal->spaces, refusal->spaces.begin(), inQuotes);
        return badInput("there is no space {}. Choose from {}", inQuotes(options_.space),
                        listed(refusal->spaces));
    }
    return {};
}

Result<void> Client::enter(PeerId server, Welcome welcome) {
    constexpr std::string_view advice = "Pass --room-set with a copy of the server's rooms";
    // A server may name a bundled set, but never a folder of this machine.
    if (options_.roomSet.empty() && !welcome.roomSet.starts_with(bundledPrefix)) {
        return badInput("its dungeon is not made of bundled rooms. {}", advice);
    }
    const std::string& roomSet = options_.roomSet.empty() ? welcome.roomSet : options_.roomSet;
    AssetCache cache;
    auto level = rebuildRooms(welcome.dungeon, roomSet, cache).and_then(Level::of);
    if (!level || level->digest != welcome.digest) {
        return badInput("the rooms of {} do not give its dungeon: {} {}", inQuotes(roomSet),
                        level ? "the tiles differ." : level.error().message, advice);
    }
    visit_ = std::make_unique<Visit>(server, std::move(welcome), std::move(*level), options_);
    return {};
}

void Client::absorb(Snapshot snapshot, double now, ClientNews& news) {
    Visit& visit = *visit_;
    const int tickRate = visit.welcome.tickRate;
    news.snapshots.insert(news.snapshots.end(), visit.loss.add(snapshot.sequence), Arrival::Lost);
    // It is first needed a tick before its own, to move towards.
    const bool late = playing() && snapshot.tick - 1 < shownTick(now);
    news.snapshots.push_back(late ? Arrival::Late : Arrival::Ok);

    visit.downward.add(static_cast<double>(snapshot.tick) / tickRate - now, now);
    if (const auto& echo = snapshot.echo) {
        visit.upward.add(echo->heardAt - echo->sentAt, now);
        visit.roundTrip = std::max(0.0, now - echo->sentAt - (echo->answeredAt - echo->heardAt));
    }
    if (const EntityState* player = findEntity(snapshot.entities, visit.welcome.player)) {
        if (!visit.prediction) {
            visit.prediction.emplace(visit.level.tiles, tickRate, snapshot.tick, *player);
        } else if (const auto correction = visit.prediction->reconcile(snapshot.tick, *player)) {
            news.corrections.push_back(*correction);
        }
    }
    visit.snapshots.add(snapshot.tick, std::move(snapshot.entities));
}

void Client::sendInput(double now) {
    Visit& visit = *visit_;
    const int tickRate = visit.welcome.tickRate;
    if (!playing()) {
        // An input with no commands still gets the echo that sets the clocks.
        if (now >= visit.nextGreeting) {
            visit.nextGreeting = now + 1.0 / tickRate;
            channel_.send(visit.server, Input{now}, Delivery::Unreliable, now);
        }
        return;
    }
    Prediction& prediction = *visit.prediction;
    const Tick before = prediction.newestTick();
    const double arrivalTick = predictedTick(now - options_.interpolationDelay * leadShare / 2);
    const double lastTick = std::min<double>(predictedTick(now), prediction.confirmedTick() +
                                                                     longestPrediction * tickRate);
    while (prediction.newestTick() < lastTick) {
        // Where a command might come too late, it is the last again, as the server will assume.
        const bool inTime = prediction.newestTick() + 1 > arrivalTick;
        prediction.advance(inTime ? visit.pilot.steer(prediction.newest().position, now)
                                  : prediction.newestCommand());
    }
    if (prediction.newestTick() > before) {
        const auto useful = static_cast<std::size_t>(options_.interpolationDelay * tickRate) + 3;
        channel_.send(visit.server, prediction.input(std::min(useful, mostCommands), now),
                      Delivery::Unreliable, now);
    }
}

std::vector<EntityState> Client::view(double now) const {
    if (!playing()) {
        return {};
    }
    std::vector<EntityState> entities = visit_->snapshots.at(shownTick(now));
    for (EntityState& entity : entities) {
        if (entity.id == visit_->welcome.player) {
            entity = visit_->prediction->at(predictedTick(now));
        }
    }
    return entities;
}

bool Client::playing() const {
    return visit_ && visit_->prediction && visit_->downward.settled() && visit_->upward.settled();
}

double Client::shownTick(double now) const {
    const double time = now + visit_->downward.seconds() - options_.interpolationDelay;
    return time * visit_->welcome.tickRate;
}

double Client::predictedTick(double now) const {
    const double time = now + visit_->upward.seconds() + options_.interpolationDelay * leadShare;
    return time * visit_->welcome.tickRate;
}

} // namespace seedscope::sandbox

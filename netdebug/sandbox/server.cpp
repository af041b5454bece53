#include "netdebug/sandbox/server.h"

namespace seedscope::sandbox {
namespace {

/// After a longer stall, in seconds, the missed ticks are skipped and not run in a rush.
constexpr int longestCatchUp = 1;
/// How many seconds early a command may come.
constexpr int longestLead = 2;

} // namespace

Result<Server> Server::create(const Recipe& recipe, const ServerOptions& options,
                              std::unique_ptr<Link> link, double now) {
    if (recipe.generator->name != "rooms") {
        return badInput("the sandbox plays dungeons of the generator 'rooms', not '{}'",
                        recipe.generator->name);
    }
    AssetCache cache;
    SEEDSCOPE_TRY(plan, Plan::prepare(recipe, cache));
    Server server(std::move(link), options.tickRate, now);
    for (int i = 0; i < options.spaces; ++i) {
        SEEDSCOPE_TRY(space, Space::create(fmt::format("dungeon-{}", i + 1), plan, recipe.seed + i,
                                           options.monsters));
        server.spaces_.push_back(std::move(space));
    }
    return server;
}

bool Server::update(double now) {
    while (const auto event = channel_.receive(now)) {
        handle(*event, now);
    }
    const auto due = static_cast<Tick>((now - start_) * tickRate_);
    if (due <= tick_) {
        return false;
    }
    tick_ = due - tick_ > longestCatchUp * tickRate_ ? due : tick_ + 1;
    runTick(now);
    return true;
}

void Server::handle(const LinkEvent& event, double now) {
    const auto message = channel_.read(event, now);
    const auto session = sessions_.find(event.peer);
    if (session == sessions_.end()) {
        if (message && std::holds_alternative<Join>(*message)) {
            admit(event.peer, std::get<Join>(*message), now);
        }
    } else if (event.type != LinkEvent::Type::Packet) {
        session->second.space->removePlayer(session->second.player);
        sessions_.erase(session);
    } else if (message && std::holds_alternative<Input>(*message)) {
        queue(session->second, std::get<Input>(*message), now);
    }
}

void Server::admit(PeerId peer, const Join& join, double now) {
    Refusal refusal;
    for (const auto& space : spaces_) {
        if (join.space.empty() || join.space == space->name()) {
            const EntityId player = space->addPlayer();
            sessions_[peer] = {space.get(), player};
            const auto& roomSet = std::get<std::string>(space->recipe().values.at("room_set"));
            channel_.send(peer,
                          Welcome{space->name(), player, static_cast<std::uint8_t>(tickRate_),
                                  roomSet.starts_with(bundledPrefix) ? roomSet : "",
                                  space->level().message, space->level().digest},
                          Delivery::Reliable, now);
            return;
        }
        refusal.spaces.push_back(space->name());
    }
    channel_.send(peer, std::move(refusal), Delivery::Reliable, now);
}

void Server::queue(Session& session, const Input& input, double now) const {
    session.echo = {input.sentAt, now - start_};
    Tick tick = input.firstTick;
    for (const Command command : input.commands) {
        if (tick > tick_ && tick <= tick_ + longestLead * tickRate_) {
            session.commands.emplace(tick, command);
        }
        ++tick;
    }
}

void Server::runTick(double now) {
    for (auto& [peer, session] : sessions_) {
        auto& commands = session.commands;
        for (; !commands.empty() && commands.begin()->first <= tick_;
             commands.erase(commands.begin())) {
            session.space->command(session.player, commands.begin()->second);
        }
    }
    for (const auto& space : spaces_) {
        space->tick(tickRate_);
    }
    for (auto& [peer, session] : sessions_) {
        Snapshot snapshot{session.snapshots++, tick_, std::exchange(session.echo, std::nullopt),
                          session.space->entities()};
        if (snapshot.echo) {
            snapshot.echo->answeredAt = now - start_;
        }
        channel_.send(peer, std::move(snapshot), Delivery::Unreliable, now);
    }
}

} // namespace seedscope::sandbox

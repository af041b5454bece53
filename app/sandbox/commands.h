#pragma once

#include "app/sandbox/lifetime.h"
#include "netdebug/link/peer_address.h"
#include "netdebug/protocol/messages.h"
#include "netdebug/sandbox/client.h"
#include "netdebug/sandbox/link/conditioner.h"
#include "netdebug/sandbox/server.h"

namespace seedscope::sandbox {

inline constexpr std::uint16_t defaultGamePort = 7470;

struct CommonArguments {
    PeerAddress game{.port = defaultGamePort};
    PeerAddress probe{.port = protocol::defaultPort};
    bool probeListens = false;
    std::string token;
    std::optional<Seed> seed;
    Lifetime lifetime;
};

struct ServeArguments {
    std::string source = "rooms";
    ServerOptions server;
};

struct BotArguments {
    std::string name;
    ClientOptions client;
    Conditions conditions;
};

Result<void> serve(const CommonArguments& common, const ServeArguments& arguments);
Result<void> runBot(const CommonArguments& common, BotArguments arguments);

} // namespace seedscope::sandbox

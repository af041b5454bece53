#pragma once

#include "netdebug/sandbox/game/entity.h"
#include "netdebug/sandbox/link/link.h"

#include <span>
#include <string>
#include <variant>

// What the game's server and clients say to each other. The probe's stream is no part of it.
namespace seedscope::sandbox {

inline constexpr int leastTickRate = 20;
inline constexpr int mostTickRate = 128;
inline constexpr std::size_t mostCommands = 64;
inline constexpr std::size_t longestText = 4096;

struct Join {
    std::string space; ///< Empty for the first.
};

struct Welcome {
    std::string space;
    EntityId player = 0;
    std::uint8_t tickRate = leastTickRate;
    std::string roomSet; ///< Empty unless it is a bundled one: a server's folders are its own.
    std::vector<std::uint8_t> dungeon;
    std::string digest;
};

struct Refusal {
    std::vector<std::string> spaces; ///< Those that the client could have asked for.
};

/// Repeats recent commands, so that a lost packet loses none.
struct Input {
    double sentAt = 0; ///< On the client's clock.
    Tick firstTick = 0;
    std::vector<Command> commands;
};

/// Tells a client how long its latest input took.
struct Echo {
    double sentAt = 0;     ///< On the client's clock.
    double heardAt = 0;    ///< On the server's.
    double answeredAt = 0; ///< On the server's.
};

struct Snapshot {
    std::int64_t sequence = 0; ///< Unlike the tick, it skips nothing when a server stalls.
    Tick tick = 0;
    std::optional<Echo> echo;
    std::vector<EntityState> entities; ///< In the order of their ids, each once.
};

using Message = std::variant<Join, Welcome, Refusal, Input, Snapshot>;

Packet encode(Message message);

/// Any bytes are safe to pass. Nothing comes of those that `encode` could not have written.
std::optional<Message> decode(std::span<const std::uint8_t> packet);

} // namespace seedscope::sandbox

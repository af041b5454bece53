#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Simulated online games with known faults, by which the diagnosis is judged.
namespace seedscope::family {

/// Held-out games also draw on motion, netcode, links and faults that tuning games never show.
enum class Part { Tuning, HeldOut };

inline constexpr std::array<std::string_view, 17> causes{"speed-mismatch",
                                                         "stall",
                                                         "offset",
                                                         "ghost",
                                                         "lost-update",
                                                         "clock-drift",
                                                         "hitbox-mismatch",
                                                         "stale-velocity",
                                                         "server-stall",
                                                         "missing",
                                                         "impulse-mismatch",
                                                         "excess-lag",
                                                         "property-mismatch",
                                                         "transform",
                                                         "collision-mismatch",
                                                         "rewind-error",
                                                         "world-mismatch"};

struct Stream {
    std::string name;
    std::string text;
};

struct Fault {
    std::string cause;
    std::string peer;                  ///< The client, or the server for its own stall.
    std::vector<std::string> entities; ///< Empty where the fault is the whole peer's.
    double from = 0;                   ///< In the server's `t`, as is `to`.
    double to = 0;
    /// As the protocol defines it, in the game's units. Drift is positive where the lag grows. A
    /// rewind error has no sign, and a flip has no value.
    std::optional<double> value;
    std::string way;
};

/// How far in the past a client shows the entities that it does not predict.
struct Lag {
    std::string peer;
    std::optional<double> seconds; ///< Empty where it changes during the game.
    bool clocked = false;          ///< Both `epoch`s are sent and right, so it can be measured.
};

struct Game {
    std::vector<Stream> streams; ///< The server's comes first.
    std::vector<Fault> faults;
    std::vector<Lag> lags;
    std::string description;
};

/// Of any 20 seeds in a row, 5 are healthy, 11 have one fault and 4 have two. Causes take turns.
Game makeGame(Part part, std::uint64_t seed);

} // namespace seedscope::family

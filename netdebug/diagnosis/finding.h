#pragma once

#include "netdebug/trace/trace.h"

#include <span>

namespace seedscope {

enum class Cause {
    SpeedMismatch,
    Offset,
    LostUpdate,
    StaleVelocity,
    ImpulseMismatch,
    CollisionMismatch,
    Stall,
    ServerStall,
    ExcessLag,
    ClockDrift,
    Ghost,
    Missing,
    HitboxMismatch,
    RewindError,
    PropertyMismatch,
    Transform,
    WorldMismatch,
    Unexplained,
};

struct CauseInfo {
    std::string name;  ///< As the protocol spells it.
    std::string title; ///< For a heading.
    std::string unit;  ///< Follows the value: "×", " s", " s/s", or nothing for a distance.
    std::string fix;   ///< What usually mends it.
    Cause cause = Cause::Unexplained;
};

std::span<const CauseInfo> allCauses();
const CauseInfo& infoOf(Cause cause);

/// How bad a finding's value is: a ratio by its distance from 1, and anything else from 0.
double severityOf(Cause cause, double value);

/// What to look at to believe a finding.
struct Evidence {
    struct Series {
        std::string name;
        bool ofServer = false;
        std::vector<double> times; ///< The server's.
        std::vector<double> values;
    };

    double t = 0;                       ///< The moment at which it is plainest.
    std::optional<protocol::Id> entity; ///< The one to follow.
    std::string chartTitle;             ///< With its unit. Empty where no chart would help.
    std::vector<Series> chart;
};

/// One fault, however many entities and frames it touches. Times are the server's.
struct Finding {
    Cause cause = Cause::Unexplained;
    double from = 0;
    double to = 0;
    std::optional<double> value;
    std::string summary; ///< One sentence. It quotes peers' names and ids, so it is untrusted text.
    std::vector<protocol::Id> entities;
    std::vector<std::string> kinds; ///< Of those entities, each once.
    Evidence evidence;

    PeerId peer = 0; ///< The client, or the server for a fault of its own.
    std::string peerName;
    std::string space;
    PeerId server = 0; ///< Whose clock the times are on.
    int number = 0;

    /// "1.1×", "0.42 s" or "33.9". Empty without a value.
    [[nodiscard]] std::string valueText() const;
};

/// To three significant digits, and never with an exponent at the sizes that games use.
std::string roughly(double number);

} // namespace seedscope

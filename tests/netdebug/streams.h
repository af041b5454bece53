#pragma once

#include "netdebug/diagnosis/monitor.h"

#include <functional>

// Probe streams for tests, from a line of text to a whole made-up game.
namespace seedscope::test {

/// `more` is further members, such as `,"epoch":0`.
std::string helloLine(std::string_view role, std::string_view name, std::string_view more = "");
std::string frameLine(double t, std::string_view entities, std::string_view more = "");

/// Here `more` has single quotes for double ones, since moc cannot read raw strings.
std::string messageLine(std::string_view type, double t, std::string more = "");

/// Writes a whole stream, and leaves it open.
Trace::Stream feed(Trace& trace, std::string_view text);

/// Throws if there is none.
const Peer& peerCalled(const Trace& trace, std::string_view label);

/// Throws if the client has none.
Comparison comparisonOf(const Trace& trace, std::string_view client);

/// Where an entity is at a time.
using Motion = std::function<Vec3(int entity, double t)>;

/// Smooth curves that do not repeat, at about 3 units a second.
Vec3 wander(int entity, double t);

/// A server, and a client "p1" that predicts entity 0 and interpolates the others.
struct MadeUpGame {
    static constexpr double serverEpoch = 1.8e9;
    static constexpr double clientClockAhead = 500;

    Motion truth = wander;
    Motion shown = truth; ///< By the server's time.
    int entities = 5;
    double seconds = 6;
    double lag = 0.15;
    double lead = 0.05;
    std::optional<double> epochError = 0; ///< Of the client. With none, it sends no `epoch`.
    std::string space;
    double size = 1;

    [[nodiscard]] std::string server() const;
    [[nodiscard]] std::string client(std::string_view name = "p1") const;
};

} // namespace seedscope::test

#pragma once

#include "genlib/core/random.h"
#include "netdebug/sandbox/link/link.h"

#include <map>
#include <memory>

namespace seedscope::sandbox {

struct Conditions {
    double lag = 0;    ///< Seconds added to a round trip, half in each direction.
    double jitter = 0; ///< Each packet comes up to this many seconds sooner or later.
    double loss = 0;   ///< The share of packets lost, in each direction.
};

inline constexpr std::pair<const char*, Conditions> linkPresets[] = {
    {"lan", {0.002, 0.0005, 0}},
    {"broadband", {0.040, 0.004, 0.002}},
    {"4g", {0.090, 0.015, 0.01}},
    {"poor", {0.220, 0.040, 0.08}},
};

/// Makes a link worse in both directions, the same way for the same seed. Reliable packets are
/// only delayed, and keep their order.
class Conditioner : public Link {
public:
    Conditioner(std::unique_ptr<Link> link, Conditions conditions, Seed seed);

    void send(PeerId peer, Packet packet, Delivery delivery, double now) override;
    std::optional<LinkEvent> receive(double now) override;

private:
    struct Direction {
        Random random;
        std::multimap<double, LinkEvent> due;
    };

    void hold(Direction& direction, LinkEvent event, double now) const;
    static std::optional<LinkEvent> release(Direction& direction, double now);

    std::unique_ptr<Link> link_;
    Conditions conditions_;
    Direction outgoing_;
    Direction incoming_;
};

} // namespace seedscope::sandbox

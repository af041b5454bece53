#pragma once

#include "netdebug/link/peer_hub.h"
#include "tests/netdebug/streams.h"
#include "tests/support/test.h"

#include <QTimer>

namespace seedscope::test {

/// A hub that delivers, and a monitor that keeps up, while a test waits.
struct LiveTrace {
    LiveTrace() {
        timer.callOnTimeout([this] {
            hub.deliver(trace, std::chrono::milliseconds(10));
            monitor.update(trace);
        });
        timer.start(10);
    }

    PeerAddress listen() {
        must(hub.listen({}));
        return *hub.listening();
    }

    [[nodiscard]] bool has(std::string_view label, bool connected) const {
        return std::ranges::any_of(trace.peers(), [&](const auto& each) {
            return each.second.label == label && each.second.connected == connected;
        });
    }

    Trace trace;
    PeerHub hub;
    Monitor monitor;
    QTimer timer;
};

} // namespace seedscope::test

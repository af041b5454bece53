#pragma once

#include "netdebug/sandbox/client.h"
#include "netdebug/sandbox/server.h"

namespace seedscope::probe {
class Probe;
}

// All that the game tells the studio, through the same probe that any game would use. Times are on
// the probe's clock.
namespace seedscope::sandbox {

/// Measured by the loop that runs the game, in seconds.
struct FrameTiming {
    double interval = 0; ///< Since the frame before.
    double work = 0;
};

void reportWorlds(const probe::Probe& probe, const Server& server);
void reportTick(const probe::Probe& probe, const Server& server, FrameTiming timing);

void reportNews(const probe::Probe& probe, const Client& client, const ClientNews& news,
                double now);
void reportView(const probe::Probe& probe, const Client& client, double now, double interval);

} // namespace seedscope::sandbox

#include "tests/family/repertoire.h"

#include <algorithm>

namespace seedscope::family {
namespace {

/// A buffer that grows and shrinks a little as it adapts to the link.
void breathingBuffer(Random& random, Scene& scene) {
    for (Client& client : scene.clients) {
        const double size =
            client.technique.buffered && random.chance(0.25) ? random.uniform(0.004, 0.015) : 0;
        const double rate = random.uniform(0.7, 2);
        for (Moment& moment : client.moments) {
            moment.backlog = size * std::sin(rate * moment.time);
        }
    }
}

/// Every peer pauses at once, as for a menu in a co-operative game.
void sharedPause(Random& random, Scene& scene) {
    if (!random.chance(0.12) || !scene.breaks.empty()) {
        return;
    }
    const Span pause = *scene.reserve(random, {scene.style.seconds * 0.45, scene.style.seconds - 2},
                                      random.uniform(0.5, 2));
    if (scene.server.levels.size() > 1) {
        return;
    }
    scene.halt(pause, false);
    scene.server.suspended = pause;
    for (Client& client : scene.clients) {
        const Span away =
            client.probe.suspended = {pause.from + client.link.down, pause.to + client.lag()};
        std::erase_if(client.moments,
                      [&](const Moment& moment) { return away.holds(moment.time); });
    }
}

} // namespace

void addQuirks(Repertoire& repertoire) {
    repertoire.quirks = {breathingBuffer, sharedPause};
}

} // namespace seedscope::family

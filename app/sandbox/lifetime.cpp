#include "app/sandbox/lifetime.h"

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace seedscope::sandbox {
namespace {

std::atomic<bool> signalled = false;

} // namespace

void Lifetime::catchSignals() {
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int) { signalled = true; });
    }
    // Whoever read our output may be gone, which is no reason to leave without a goodbye.
    std::signal(SIGPIPE, SIG_IGN);
}

bool Lifetime::continues(double now) const {
    pollfd input{STDIN_FILENO, POLLIN};
    char ignored[4096];
    const bool closed = poll(&input, untilStdinCloses ? 1 : 0, 1) > 0 &&
                        read(STDIN_FILENO, ignored, sizeof ignored) <= 0;
    return !closed && !signalled && (!seconds || now < *seconds);
}

} // namespace seedscope::sandbox

#include "app/cli/interruption.h"

#include <semaphore.h>

#include <csignal>
#include <thread>

namespace seedscope::cli {
namespace {

sem_t signalled;

std::stop_token watchSignals() {
    sem_init(&signalled, 0, 0);
    std::stop_source source;
    // Requesting a stop runs callbacks that take locks, which a signal handler must not.
    std::thread([source]() mutable {
        while (sem_wait(&signalled) != 0) {
        }
        source.request_stop();
    }).detach();
    const auto post = [](int) { sem_post(&signalled); };
    std::signal(SIGINT, post);
    std::signal(SIGTERM, post);
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) { // under `nohup` it stays ignored
        std::signal(SIGHUP, post);
    }
    // Past a limit on file size, a write then fails as it does on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    return source.get_token();
}

} // namespace

std::stop_token interruption() {
    static const std::stop_token token = watchSignals();
    return token;
}

} // namespace seedscope::cli

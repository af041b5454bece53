// A game that has only the one header. It dials the port that it is given, and one of its monsters
// has lost its position.
#include "seedscope_probe.h"

#include <cstdlib>

namespace probe = seedscope::probe;

int main(int argc, char** argv) {
    probe::Probe link;
    const auto port = static_cast<std::uint16_t>(argc > 1 ? std::atoi(argv[1]) : 0);
    if (!link.dial({probe::Role::Server, "example"}, {"localhost", port})) {
        return 1;
    }
    const double lost = std::strtod("nan", nullptr);
    for (int tick = 0; tick < 3; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
        if (auto frame = link.now().frame(tick)) {
            frame.entity(7, {tick + 1e8 + 0.25, 2.5F}).kind("monster").box(16, 16);
            frame.entity(8, {lost, 0});
            ++tick;
        }
    }
}

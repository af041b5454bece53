#include "seedscope_probe.h"

struct Monster {
    int id = 7;
    float x = 0;
    float y = 0;
};

int main() {
    std::vector<Monster> monsters(1);
    bool running = true;
    const auto simulate = [&] {
        running = ++monsters[0].x < 100;
        std::this_thread::sleep_for(std::chrono::milliseconds(16));
    };

    seedscope::probe::Probe probe;
    probe.dial({seedscope::probe::Role::Server, "server"});
    while (running) {
        simulate();
        if (auto frame = probe.now().frame()) {
            for (const Monster& monster : monsters) {
                frame.entity(monster.id, {monster.x, monster.y}).kind("monster").box(16, 16);
            }
        }
    }
}

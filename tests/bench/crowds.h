#pragma once

#include "netdebug/protocol/vec3.h"

#include <functional>
#include <random>
#include <string>

// Streams for the benchmarks of recording.
namespace seedscope::bench {

inline constexpr int frameRate = 60;

/// Entities that each walk in a straight line for one to five seconds, and then turn.
class Walkers {
public:
    /// Only the first `moving` of every thousand move.
    explicit Walkers(int count, int moving = 1000);

    const std::vector<Vec3>& step(double seconds = 1.0 / frameRate);

private:
    struct Leg {
        Vec3 velocity;
        double left = 0;
    };

    std::mt19937_64 random_{1};
    std::vector<Vec3> places_;
    std::vector<Leg> legs_;
    int moving_;
};

/// Gives the lines of each frame, which are asked for in order.
using Script = std::function<std::string(int frame)>;

struct Scenario {
    std::string name;
    int seconds = 0;
    std::function<Script()> start;
    bool timed = false; ///< For the speed of ingest too.
};

std::string helloOf(std::string_view role);

/// The first is the crowd of 1,000 at three decimals. The others look for what packs worst.
const std::vector<Scenario>& scenarios();

} // namespace seedscope::bench

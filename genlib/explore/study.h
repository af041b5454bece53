#pragma once

#include "genlib/explore/knob.h"
#include "genlib/explore/trial.h"

namespace seedscope {

/// How every metric answers to one parameter, while the others stay as they are.
struct Response {
    struct Setting {
        int stop = 0;
        int failed = 0;
        std::vector<Spread> metrics; ///< Empty if every seed failed.
    };

    Knob knob;
    int seeds = 0; ///< For each setting, and the same ones for all.
    std::vector<Setting> settings;
};

struct StudySize {
    int settings = 5;
    int seeds = 64;
};

/// Tries settings across the parameter's slider. Fails only if it is stopped.
Result<Response> study(const Recipe& recipe, const Knob& knob, StudySize size,
                       const Workbench& bench);

/// How far a parameter can move the mean of a metric.
struct Influence {
    enum class Trend {
        None, ///< Or less than chance would explain.
        Rises,
        Falls,
        Varies,
    };

    Range means;
    Trend trend = Trend::None;

    [[nodiscard]] double reach() const {
        return trend == Trend::None ? 0 : means.most - means.least;
    }
};

Influence influenceOf(const Response& response, std::size_t metric);

} // namespace seedscope

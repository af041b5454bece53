#include "genlib/explore/study.h"

#include "genlib/core/pushing.h"

#include <cmath>

namespace seedscope {

Result<Response> study(const Recipe& recipe, const Knob& knob, StudySize size,
                       const Workbench& bench) {
    const std::vector<int> stops = knob.spread(size.settings);
    std::vector<Trial> trials;
    for (const int stop : stops) {
        Recipe changed = recipe;
        setPushing(changed.values, knob.param(), knob.at(stop), recipe.generator->params);
        trials.emplace_back(std::move(changed), 1, bench.assets);
    }
    // A setting that cannot be met is the slowest to run, and a few seeds tell.
    constexpr int firstSeeds = 8;
    std::vector<Trial*> hopeful = pointersTo(trials);
    Trial::extend(hopeful, std::min(firstSeeds, size.seeds), bench);
    std::erase_if(hopeful, [](const Trial* trial) { return trial->failures() == firstSeeds; });
    if (!Trial::extend(hopeful, size.seeds, bench)) {
        return cancelled();
    }
    Response response{knob, size.seeds};
    for (std::size_t i = 0; i < stops.size(); ++i) {
        const bool hopeless = trials[i].failures() == std::ssize(trials[i].rows());
        Response::Setting setting{stops[i], hopeless ? size.seeds : trials[i].failures()};
        for (std::size_t m = 0; !hopeless && m < recipe.generator->metrics.size(); ++m) {
            setting.metrics.push_back(trials[i].spreadOf(m));
        }
        response.settings.push_back(std::move(setting));
    }
    return response;
}

Influence influenceOf(const Response& response, std::size_t metric) {
    struct Estimate {
        double mean;
        double error;
    };
    std::vector<Estimate> estimates;
    for (const Response::Setting& setting : response.settings) {
        // The few survivors of a setting that mostly fails say little about it.
        if (2 * setting.failed < response.seeds) {
            const Spread& spread = setting.metrics[metric];
            estimates.push_back(
                {spread.mean, spread.deviation / std::sqrt(response.seeds - setting.failed)});
        }
    }
    if (estimates.empty()) {
        return {};
    }
    const auto [lowest, highest] = std::ranges::minmax(estimates, {}, &Estimate::mean);
    const double reach = highest.mean - lowest.mean;
    const double net = estimates.back().mean - estimates.front().mean;
    // The widest gap among a few means passes this by chance about once in 200 times.
    constexpr double errorsOfChance = 3.5;
    Influence influence{{lowest.mean, highest.mean}, Influence::Trend::Varies};
    if (reach <= errorsOfChance * std::hypot(lowest.error, highest.error)) {
        influence.trend = Influence::Trend::None;
    } else if (response.knob.isOrdered() && std::abs(net) > 0.7 * reach) {
        influence.trend = net > 0 ? Influence::Trend::Rises : Influence::Trend::Falls;
    }
    return influence;
}

} // namespace seedscope

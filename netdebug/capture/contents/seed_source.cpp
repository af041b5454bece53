#include "netdebug/capture/seed_source.h"

#include "genlib/core/text.h"
#include "genlib/explore/expression.h"
#include "genlib/formats/link.h"
#include "genlib/formats/source.h"
#include "netdebug/capture/open_trace.h"

namespace seedscope {

Result<Recipe> openRecipe(std::string_view source, const std::filesystem::path& nearby,
                          std::vector<std::string>* warnings) {
    if (isLink(source) || !isCapture(source)) {
        return openSource(source, nearby);
    }
    SEEDSCOPE_TRY(capture, readCapture(source));
    if (!capture.seed) {
        return badInput("{} holds no seed. `seedscope diagnose` reads a recording, and `seedscope "
                        "capture` captures a seed.",
                        source);
    }
    for (const std::string& assignment : capture.seed->setAside) {
        if (warnings != nullptr) {
            warnings->push_back(
                fmt::format("{} has {}, which this version cannot use: the result may differ.",
                            source, inQuotes(assignment)));
        }
    }
    return withNearbyAssets(withNearbyAssets(std::move(capture.seed->recipe), nearby),
                            std::filesystem::path(source).parent_path());
}

std::vector<double> metricsOf(const CapturedSeed& seed) {
    if (seed.digest.empty()) {
        return {};
    }
    const std::map<std::string, double> known(seed.metrics.begin(), seed.metrics.end());
    std::vector<double> values;
    for (const Metric& metric : seed.recipe.generator->metrics) {
        const auto value = known.find(metric.key);
        values.push_back(value != known.end() ? value->second : std::nan(""));
    }
    return values;
}

std::optional<bool> metExpectation(const CapturedSeed& seed) {
    const Result<Expression> expected = Expression::parse(seed.expectation, *seed.recipe.generator);
    const std::vector<double> metrics = metricsOf(seed);
    return expected ? std::optional(expected->holds({seed.recipe.seed, metrics})) : std::nullopt;
}

} // namespace seedscope

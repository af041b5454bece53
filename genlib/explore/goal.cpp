#include "genlib/explore/goal.h"

#include "genlib/core/text.h"

#include <fmt/format.h>

#include <cmath>

namespace seedscope {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

std::optional<double> readEnd(std::string_view text, double open) {
    text = trimmed(text);
    if (text.empty()) {
        return open;
    }
    constexpr double largest = 1e15;
    const Param anyShare{.type = RealParam{.range = {-largest, largest}}, .unit = shareUnit};
    const Result<Value> value = anyShare.parse(text);
    return value ? std::optional(std::get<double>(*value)) : std::nullopt;
}

std::string conditionOf(const std::string& metric, Range range) {
    if (range.least == range.most) {
        return fmt::format("{} == {}", metric, range.least);
    }
    if (std::isinf(range.most)) {
        return fmt::format("{} >= {}", metric, range.least);
    }
    return std::isinf(range.least) ? fmt::format("{} <= {}", metric, range.most)
                                   : fmt::format("{} <= {} <= {}", range.least, metric, range.most);
}

} // namespace

Result<std::size_t> findMetric(const Generator& generator, std::string_view key) {
    SEEDSCOPE_TRY(metric, findNamed(generator.metrics, &Metric::key, key, "metric"));
    return static_cast<std::size_t>(metric - generator.metrics.data());
}

Result<Range> parseTargetRange(std::string_view text) {
    const std::size_t dots = text.find("..");
    const std::optional<double> least = readEnd(text.substr(0, dots), -endless);
    const std::optional<double> most =
        dots == std::string_view::npos ? least : readEnd(text.substr(dots + 2), endless);
    if (!least || !most || (std::isinf(*least) && std::isinf(*most))) {
        return badInput("{} is no target: write a number, or a range such as 2..5, 2.. or ..40%.",
                        inQuotes(text));
    }
    if (*least > *most) {
        return badInput("{} runs backwards: write {}.", inQuotes(text),
                        toText(Range{*most, *least}));
    }
    return Range{*least, *most};
}

std::string toText(Range range) {
    const auto end = [](double value) { return std::isinf(value) ? "" : fmt::to_string(value); };
    return range.least == range.most ? end(range.least) : end(range.least) + ".." + end(range.most);
}

Result<void> addTarget(Goal& goal, const Generator& generator, std::string_view metric,
                       std::string_view range) {
    SEEDSCOPE_TRY(index, findMetric(generator, metric));
    const std::string& key = generator.metrics[index].key;
    SEEDSCOPE_TRY(wanted, within(key, parseTargetRange(range)));
    if (!goal.try_emplace(key, wanted).second) {
        return badInput("{} has two targets: give one range, such as 2..5.", key);
    }
    return {};
}

Result<Goal> findGoal(const Recipe& recipe, std::string_view name) {
    std::vector<std::string> names;
    for (const auto& [known, goal] : recipe.goals) {
        if (known == name ||
            (!recipe.goals.contains(name) && lowered(known) == lowered(trimmed(name)))) {
            return goal;
        }
        names.push_back(known);
    }
    if (names.empty()) {
        return badInput("this source has no goals. Name a .recipe file that has.");
    }
    return badInput("{}", unknownName("goal", name, names));
}

Result<Expression> expressionOf(const Goal& goal, const Generator& generator) {
    std::vector<std::string> conditions;
    for (const auto& [metric, range] : goal) {
        conditions.push_back(conditionOf(metric, range));
    }
    return Expression::parse(
        goal.empty() ? "!failed" : fmt::format("{}", fmt::join(conditions, " && ")), generator);
}

} // namespace seedscope

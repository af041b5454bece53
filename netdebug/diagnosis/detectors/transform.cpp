#include "genlib/core/text.h"
#include "netdebug/diagnosis/detectors/timing.h"

namespace seedscope::detect {

std::optional<Verdict> transform(const Aligner& aligner, const Interval& when) {
    if (!aligner.transform()) {
        return std::nullopt;
    }
    const Transform& found = *aligner.transform();
    constexpr std::string_view names = "xyz";
    std::vector<std::string> formulas;
    for (int i = 0; i < 3; ++i) {
        const Transform::Axis& axis = found.axes.at(i);
        const bool scaled = std::abs(std::abs(axis.scale) - 1) > 0.005;
        const bool shifted = std::abs(axis.offset / axis.scale) > aligner.speed() / 10;
        if (scaled || axis.scale < 0 || axis.source != i) {
            formulas.push_back(fmt::format(
                "{} = {}{}{}{}", names[i], axis.scale < 0 ? "−" : "",
                scaled ? roughly(std::abs(axis.scale)) + ' ' : "", names[axis.source],
                shifted ? (axis.offset < 0 ? " − " : " + ") + roughly(std::abs(axis.offset)) : ""));
        }
    }
    const char* how =
        found.swapsAxes() ? "with swapped axes" : (found.mirrors() ? "flipped" : "scaled");
    return Verdict{.cause = Cause::Transform,
                   .when = when,
                   .value = found.scale() * (found.mirrors() ? -1 : 1),
                   .lead = fmt::format("has every entity {}: {}. Any other finding allows for that",
                                       how, listed(formulas, "and")),
                   .evidence = {std::midpoint(when.from, when.to)}};
}

} // namespace seedscope::detect

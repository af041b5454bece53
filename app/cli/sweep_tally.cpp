#include "app/cli/sweep_tally.h"

#include "genlib/core/text.h"
#include "genlib/explore/blocker.h"
#include "genlib/formats/json.h"
#include "genlib/formats/link.h"

#include <fmt/format.h>

namespace seedscope::cli {
namespace {

using Part = PassRates::Part;

double shareOf(std::uint64_t count, std::uint64_t seeds) {
    return static_cast<double>(count) / static_cast<double>(std::max<std::uint64_t>(seeds, 1));
}

/// Only none is 0% and only all are 100%, since the rare seed is the one that is looked for.
std::string percentOf(std::uint64_t count, std::uint64_t seeds) {
    const double percent = 100 * shareOf(count, seeds);
    if (count > 0 && percent < 0.01) {
        return "<0.01%";
    }
    return count < seeds && percent > 99.99 ? ">99.99%" : fmt::format("{:.2f}%", percent);
}

std::string linkOf(const Plan& plan, const SweepRow& row) {
    return toLink(plan.recipe().withSeed(row.seed));
}

template <class Items, class Spell>
std::string joined(const Items& items, const Spell& spell) {
    std::string text;
    for (const auto& item : items) {
        text.append(text.empty() ? "" : ",").append(spell(item));
    }
    return text;
}

std::string metricsText(const SweepSummary& summary, const Generator& generator) {
    std::string text = summary.metrics.empty() ? ""
                                               : fmt::format("\n{:<18}{:>12}{:>12}{:>12}\n",
                                                             "metric", "min", "mean", "max");
    for (std::size_t i = 0; i < summary.metrics.size(); ++i) {
        text += fmt::format("{:<18}{:>12.6g}{:>12.6g}{:>12.6g}\n", generator.metrics[i].key,
                            summary.metrics[i].least, summary.meanOf(i), summary.metrics[i].most);
    }
    return text;
}

std::string whereText(const PassRates& rates) {
    std::string text =
        fmt::format("\n{} of {} seeds match ({}): {}\n", rates.matches(), rates.seeds(),
                    percentOf(rates.matches(), rates.seeds()), rates.expression().text());
    if (rates.parts().size() < 2) {
        return text;
    }
    const Part* blocker = blockerOf(rates);
    text += fmt::format("{:>9}{:>14}  condition\n", "passes", "alone blocks");
    for (const Part& part : rates.parts()) {
        text +=
            fmt::format("{:>9}{:>14}  {}{}\n", percentOf(part.passed, rates.seeds()), part.blocked,
                        part.condition.text(), &part == blocker ? "  <- the blocker" : "");
    }
    return text;
}

std::string assertionText(const SweepTally::Assertion& assertion, std::uint64_t seeds,
                          const Plan& plan) {
    if (assertion.broken == 0) {
        return fmt::format("\nHolds for all {} seeds: {}\n", seeds, assertion.expression.text());
    }
    std::string text = fmt::format("\nBroken by {} of {} seeds: {}\n", assertion.broken, seeds,
                                   assertion.expression.text());
    for (const SweepRow& row : assertion.firstBreaks) {
        text += fmt::format("  seed {}\n    {}\n",
                            seedLine(row, *plan.recipe().generator, assertion.expression.metrics()),
                            linkOf(plan, row));
    }
    if (const std::uint64_t more = assertion.broken - assertion.firstBreaks.size(); more > 0) {
        text += fmt::format("  and {} more\n", more);
    }
    return text;
}

std::string seedsJson(std::span<const SweepRow> rows, const Plan& plan) {
    return joined(rows, [&](const SweepRow& row) {
        return fmt::format(R"({{"seed":"{}"{},"link":{}}})", row.seed,
                           row.metrics ? ""
                                       : R"(,"error":)" + jsonString(row.metrics.error().message),
                           jsonString(linkOf(plan, row)));
    });
}

std::string whereJson(const PassRates& rates) {
    const Part* blocker = blockerOf(rates);
    const auto conditionJson = [&](const Part& part) {
        return fmt::format(R"({{"condition":{},"passed":{},"share":{},"blocked":{}}})",
                           jsonString(part.condition.text()), part.passed,
                           shareOf(part.passed, rates.seeds()), part.blocked);
    };
    return fmt::format(
        R"({{"expression":{},"matched":{},"share":{},"conditions":[{}],"blocker":{}}})",
        jsonString(rates.expression().text()), rates.matches(),
        shareOf(rates.matches(), rates.seeds()), joined(rates.parts(), conditionJson),
        blocker != nullptr ? jsonString(blocker->condition.text()) : "null");
}

} // namespace

std::string seedLine(const SweepRow& row, const Generator& generator,
                     std::span<const std::size_t> metrics) {
    if (!row.metrics) {
        return fmt::format("{}  failed: {}", row.seed, row.metrics.error().message);
    }
    std::string line = fmt::to_string(row.seed);
    for (const std::size_t i : metrics) {
        line += fmt::format("  {}={:.8g}", generator.metrics[i].key, (*row.metrics)[i]);
    }
    return line;
}

bool SweepTally::add(const SweepRow& row) {
    rest =
        row.seed == rest->last ? std::nullopt : std::optional(SeedRange{row.seed + 1, rest->last});
    summary.add(row);
    const Measured measured = row.measured();
    for (Assertion& assertion : assertions) {
        const bool holds = row.metrics && assertion.expression.holds(measured);
        if (!holds && assertion.broken++ < SweepSummary::failuresKept) {
            assertion.firstBreaks.push_back(row);
        }
    }
    for (GoalCount& goal : goals) {
        goal.met += goal.expression.holds(measured) ? 1 : 0;
    }
    return !where || where->add(measured);
}

bool SweepTally::foundFault() const {
    return (!where && summary.failed > 0) ||
           std::ranges::any_of(assertions, [](const Assertion& one) { return one.broken > 0; });
}

std::string SweepTally::asText(const Plan& plan) const {
    std::string text = fmt::format("{} seeds, {} failed\n", summary.seeds, summary.failed);
    for (const SweepRow& row : summary.firstFailures) {
        text += fmt::format("  seed {}: {}\n", row.seed, row.metrics.error().message);
    }
    if (summary.seeds == 0) {
        return text;
    }
    text += metricsText(summary, *plan.recipe().generator);
    if (!goals.empty()) {
        text += fmt::format("\n{:>9}{:>14}  goal\n", "met by", "seeds");
    }
    for (const GoalCount& goal : goals) {
        text += fmt::format("{:>9}{:>14}  {}: {}\n", percentOf(goal.met, summary.seeds), goal.met,
                            inQuotes(goal.name), goal.expression.text());
    }
    if (where) {
        text += whereText(*where);
    }
    for (const Assertion& assertion : assertions) {
        text += assertionText(assertion, summary.seeds, plan);
    }
    return text;
}

std::string SweepTally::asJsonMembers(const Plan& plan) const {
    std::vector<std::string> metrics;
    metrics.reserve(summary.metrics.size());
    for (std::size_t i = 0; i < summary.metrics.size(); ++i) {
        metrics.push_back(fmt::format(
            R"("{}":{{"min":{},"max":{},"mean":{}}})", plan.recipe().generator->metrics[i].key,
            summary.metrics[i].least, summary.metrics[i].most, summary.meanOf(i)));
    }
    const auto goalJson = [&](const GoalCount& goal) {
        return fmt::format(R"({}:{{"met":{},"share":{}}})", jsonString(goal.name), goal.met,
                           shareOf(goal.met, summary.seeds));
    };
    const auto assertionJson = [&](const Assertion& assertion) {
        return fmt::format(R"({{"expression":{},"broken":{},"first":[{}]}})",
                           jsonString(assertion.expression.text()), assertion.broken,
                           seedsJson(assertion.firstBreaks, plan));
    };
    return fmt::format(
        R"("seeds":{},"failed":{},"metrics":{{{}}},"failures":[{}],"goals":{{{}}},"where":{},)"
        R"("assertions":[{}],"interrupted":{},"rest":{},"warnings":[{}])",
        summary.seeds, summary.failed, fmt::join(metrics, ","),
        seedsJson(summary.firstFailures, plan), joined(goals, goalJson),
        where ? whereJson(*where) : "null", joined(assertions, assertionJson), interrupted,
        rest ? fmt::format(R"("{}..{}")", rest->first, rest->last) : "null",
        joined(plan.warnings(), jsonString));
}

} // namespace seedscope::cli

#include "app/cli/commands.h"

#include "genlib/core/files.h"
#include "genlib/core/text.h"
#include "genlib/explore/sweep.h"
#include "genlib/formats/json.h"

#include <fmt/format.h>

#include <ostream>

namespace seedscope::cli {
namespace {

using Metrics = std::vector<Metric>;

/// A message holds users' file names, and must not end its cell. It begins with our own words, so
/// no spreadsheet takes it for a formula.
std::string csvError(const Error& error) {
    std::string cell = "\"failed: ";
    for (const char letter : error.message) {
        cell.append(letter == '"' ? 2 : 1, letter);
    }
    return cell + '"';
}

std::string csvLine(const SweepRow& row, const Metrics& metrics) {
    return row.metrics ? fmt::format("{},{},\n", row.seed, fmt::join(*row.metrics, ","))
                       : fmt::format("{},{}{}\n", row.seed, std::string(metrics.size(), ','),
                                     csvError(row.metrics.error()));
}

void printJson(const SweepSummary& summary, const Plan& plan) {
    std::vector<std::string> metrics;
    metrics.reserve(summary.metrics.size());
    for (std::size_t i = 0; i < summary.metrics.size(); ++i) {
        metrics.push_back(fmt::format(
            R"("{}":{{"min":{},"max":{},"mean":{}}})", plan.recipe().generator->metrics[i].key,
            summary.metrics[i].least, summary.metrics[i].most, summary.meanOf(i)));
    }
    std::vector<std::string> failures;
    failures.reserve(summary.firstFailures.size());
    for (const SweepRow& row : summary.firstFailures) {
        failures.push_back(fmt::format(R"({{"seed":"{}","error":{}}})", row.seed,
                                       jsonString(row.metrics.error().message)));
    }
    std::vector<std::string> warnings = plan.warnings();
    std::ranges::transform(warnings, warnings.begin(), jsonString);
    fmt::print(R"({{"seeds":{},"failed":{},"matches":[],"metrics":{{{}}},"failures":[{}],)"
               R"("warnings":[{}]}})"
               "\n",
               summary.seeds, summary.failed, fmt::join(metrics, ","), fmt::join(failures, ","),
               fmt::join(warnings, ","));
}

void printTable(const SweepSummary& summary, const Metrics& metrics) {
    fmt::print("{} seeds, {} failed\n", summary.seeds, summary.failed);
    for (const SweepRow& row : summary.firstFailures) {
        fmt::print("  seed {}: {}\n", row.seed, row.metrics.error().message);
    }
    if (!summary.metrics.empty()) {
        fmt::print("\n{:<16}{:>12}{:>12}{:>12}\n", "metric", "min", "mean", "max");
    }
    for (std::size_t i = 0; i < summary.metrics.size(); ++i) {
        fmt::print("{:<16}{:>12.6g}{:>12.6g}{:>12.6g}\n", metrics[i].key, summary.metrics[i].least,
                   summary.meanOf(i), summary.metrics[i].most);
    }
}

} // namespace

Result<Outcome> sweep(const SweepOptions& options, bool json) {
    SEEDSCOPE_TRY(seeds, within("--seeds", parseSeedRange(options.seeds)));
    if (options.output && !lowered(*options.output).ends_with(".csv")) {
        return badInput("{}: a sweep is written as a table. Use a name that ends in .csv.",
                        *options.output);
    }
    SEEDSCOPE_TRY(plan, preparePlan(options.source));
    const Metrics& metrics = plan.recipe().generator->metrics;

    SweepSummary summary;
    const auto run = [&](std::ostream* table) {
        seedscope::sweep(plan, seeds, options.threads, [&](const SweepRow& row) {
            summary.add(row);
            return table == nullptr || (*table << csvLine(row, metrics)).good();
        });
    };
    if (options.output) {
        SEEDSCOPE_CHECK(writeFile(*options.output, [&](std::ostream& table) {
            table << fmt::format("seed,{},error\n", fmt::join(namesOf(metrics, &Metric::key), ","));
            run(&table);
        }));
    } else {
        run(nullptr);
    }
    json ? printJson(summary, plan) : printTable(summary, metrics);
    return summary.failed == 0 ? Outcome::Fine : Outcome::FoundSomething;
}

} // namespace seedscope::cli

#include "genlib/core/text.h"
#include "tests/diagnosis/scoring.h"

#include <fmt/format.h>

// Prints the confusion table of docs/diagnosis.md.
namespace {

using namespace seedscope;
using test::Score;

struct Row {
    int planted = 0;
    int named = 0;
    int measured = 0;
    std::map<std::string, int> instead;
};

struct Tally {
    std::map<std::string, Row> rows;
    std::map<std::string, int> extras;
    std::map<std::string, int> falseAlarms;
    std::vector<double> lagErrors;
    int healthy = 0;
    int alarmed = 0;
    int faulty = 0;
    int withExtras = 0;

    void add(const Score& score) {
        for (const Score::Outcome& outcome : score.outcomes) {
            for (Row* row : {&rows[outcome.fault.cause], &rows["all"]}) {
                ++row->planted;
                row->named += outcome.named() ? 1 : 0;
                row->measured += outcome.measured() ? 1 : 0;
            }
            if (!outcome.named()) {
                const auto& finding = outcome.finding;
                ++rows[outcome.fault.cause]
                      .instead[finding ? infoOf(finding->cause).name : "nothing"];
            }
        }
        const bool isHealthy = score.outcomes.empty();
        ++(isHealthy ? healthy : faulty);
        (isHealthy ? alarmed : withExtras) += score.extras.empty() ? 0 : 1;
        for (const Finding& finding : score.extras) {
            ++(isHealthy ? falseAlarms : extras)[infoOf(finding.cause).name];
        }
        lagErrors.insert(lagErrors.end(), score.lagErrors.begin(), score.lagErrors.end());
    }
};

std::string countsText(const std::map<std::string, int>& counts) {
    std::vector<std::string> words;
    words.reserve(counts.size());
    for (const auto& [name, count] : counts) {
        words.push_back(fmt::format("{} {}", count, name));
    }
    return fmt::format("{}", fmt::join(words, ", "));
}

void print(Tally& tally) {
    fmt::print("| planted | faults | named rightly | with a close value | named instead |\n"
               "| --- | --- | --- | --- | --- |\n");
    for (const CauseInfo& cause : allCauses()) {
        if (const Row& row = tally.rows[cause.name]; row.planted > 0) {
            fmt::print("| `{}` | {} | {} | {} | {} |\n", cause.name, row.planted, row.named,
                       row.measured, countsText(row.instead));
        }
    }
    const Row& all = tally.rows["all"];
    fmt::print("| all | {} | {} ({:.1f}%) | {} | |\n\n", all.planted, all.named,
               100.0 * all.named / all.planted, all.measured);
    fmt::print("Healthy games with a finding: {} of {}. {}\n", tally.alarmed, tally.healthy,
               countsText(tally.falseAlarms));
    fmt::print("Faulty games with a finding too many: {} of {}. {}\n", tally.withExtras,
               tally.faulty, countsText(tally.extras));
    fmt::print("Error of the lag: median {:.1f} ms, 99th percentile {:.1f} ms.\n",
               1000 * median(tally.lagErrors), 1000 * quantile(tally.lagErrors, 0.99));
}

void printMistakes(std::uint64_t seed, const Score& score, bool values) {
    for (const Score::Outcome& outcome : score.outcomes) {
        const family::Fault& fault = outcome.fault;
        if (values ? outcome.named() && !outcome.measured() : !outcome.named()) {
            fmt::print("{}: {} ({}) on {} {} at {:.1f} of {:.3g}: {}\n", seed, fault.cause,
                       fault.way, fault.peer, fault.entities.empty() ? "" : fault.entities.front(),
                       fault.from, fault.value.value_or(0),
                       outcome.finding ? outcome.finding->summary : "nothing");
        }
    }
    for (const Finding& finding : values ? std::vector<Finding>{} : score.extras) {
        fmt::print("{}: extra {} from {:.1f} to {:.1f}, beside {}: {}\n", seed,
                   infoOf(finding.cause).name, finding.from, finding.to,
                   score.outcomes.empty() ? "no fault" : score.outcomes.front().fault.cause,
                   finding.summary);
    }
}

} // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string_view> words(argv + 1, argv + argc);
    const bool tuning = !words.empty() && words[0] == "tuning";
    const auto first = words.size() < 3 ? std::nullopt : parseNumber<std::uint64_t>(words[1]);
    const auto count = words.size() < 3 ? std::nullopt : parseNumber<std::uint64_t>(words[2]);
    // The held-out games are only ever counted: a look at their mistakes would tune on them.
    const bool heldOut = words.size() == 3 && words[0] == "held-out";
    if (!first || !count || (!tuning && !heldOut)) {
        throw std::runtime_error("Usage: confusion-table held-out FIRST COUNT\n"
                                 "       confusion-table tuning FIRST COUNT [names|values]");
    }
    Tally tally;
    for (std::uint64_t seed = *first; seed < *first + *count; ++seed) {
        const Score score =
            test::score(tuning ? family::Part::Tuning : family::Part::HeldOut, seed);
        tally.add(score);
        if (words.size() > 3) {
            printMistakes(seed, score, words[3] == "values");
        }
    }
    print(tally);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}

#include "app/cli/commands.h"
#include "app/cli/interruption.h"
#include "app/cli/progress.h"
#include "app/cli/sweep_tally.h"

#include "genlib/core/files.h"
#include "genlib/core/text.h"
#include "genlib/explore/goal.h"
#include "genlib/formats/json.h"
#include "genlib/formats/sweep_csv.h"

#include <unistd.h>

#include <csignal>
#include <iostream>

namespace seedscope::cli {
namespace {

constexpr std::string_view standardOutput = "-";
constexpr std::uint64_t noLimit = std::numeric_limits<std::uint64_t>::max();

Result<std::uint64_t> limitOf(const SweepOptions& options) {
    const auto limit =
        options.limit ? parseNumber<std::uint64_t>(trimmed(*options.limit)) : noLimit;
    if (!limit || *limit == 0) {
        return badInput("--limit: {} is no number of matches: write 1 or more.",
                        inQuotes(*options.limit));
    }
    return *limit;
}

Result<void> checkOutput(const SweepOptions& options, bool json) {
    if (options.output == standardOutput && json) {
        return badInput(
            "-o - and --json both need standard output. Write the table to a .csv file.");
    }
    if (options.output && options.output != standardOutput &&
        !lowered(*options.output).ends_with(".csv")) {
        return badInput("{}: a sweep is written as a table. Use a name that ends in .csv, or - for "
                        "standard output.",
                        *options.output);
    }
    return {};
}

Result<SweepTally> emptyTally(const SweepOptions& options, const Recipe& recipe) {
    const Generator& generator = *recipe.generator;
    SweepTally tally;
    for (const auto& [name, goal] : recipe.goals) {
        SEEDSCOPE_TRY(expression, expressionOf(goal, generator));
        tally.goals.push_back({name, expression});
    }
    for (const std::string& text : options.assertions) {
        SEEDSCOPE_TRY(expression, within("--assert", Expression::parse(text, generator)));
        tally.assertions.push_back({expression});
    }
    if (options.where) {
        SEEDSCOPE_TRY(where, within("--where", Expression::parse(*options.where, generator)));
        tally.where.emplace(where);
    }
    if (options.goal) {
        SEEDSCOPE_TRY(targets, within("--goal", findGoal(recipe, *options.goal)));
        SEEDSCOPE_TRY(goal, expressionOf(targets, generator));
        const std::string text = options.where
                                     ? fmt::format("{} && ({})", goal.text(), *options.where)
                                     : std::string(goal.text());
        SEEDSCOPE_TRY(both, within("--goal", Expression::parse(text, generator)));
        tally.where.emplace(both);
    }
    return tally;
}

/// Writes each match as it comes, so that none is kept.
class SweepRun {
public:
    SweepRun(const SweepOptions& options, const Plan& plan, SweepTally tally, std::uint64_t limit,
             bool json)
        : options_(options), plan_(plan), tally_(std::move(tally)), limit_(limit), json_(json),
          toFile_(options.output && options.output != standardOutput),
          named_(tally_.where ? tally_.where->expression().metrics() : std::vector<std::size_t>()) {
    }

    Result<Outcome> run() && {
        if (!toFile_) {
            measure(options_.output ? &std::cout : nullptr);
        } else if (const Result<void> written = measureIntoFile(); !written) {
            return giveUp(written.error());
        }
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            return badInput("cannot write the output: {}.", std::generic_category().message(errno));
        }
        if (json_) {
            fmt::print("{}],{}}}\n", listed_ ? "" : jsonStart, tally_.asJsonMembers(plan_));
        } else {
            fmt::print(options_.output == standardOutput ? stderr : stdout, "{}{}",
                       listed_ ? "\n" : "", tally_.asText(plan_));
        }
        sayWhereItStopped();
        return tally_.interrupted    ? Outcome::Interrupted
               : tally_.foundFault() ? Outcome::FoundSomething
                                     : Outcome::Fine;
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::string_view jsonStart = R"({"matches":[)";

    Result<void> measureIntoFile() {
        // A reader of the matches that goes away must not cost the file.
        std::signal(SIGPIPE, SIG_IGN);
        std::error_code ignored;
        hadFile_ = std::filesystem::exists(*options_.output, ignored);
        std::optional<Error> trouble;
        const Result<void> written = writeFile(*options_.output, [&](std::ostream& table) {
            try {
                measure(&table);
            } catch (const std::exception& error) { // such as no memory for a map
                trouble = Error{.message = error.what()};
            }
            if (trouble || keepsOldFile()) {
                table.setstate(std::ios::failbit); // which throws the new one away
            }
        });
        if (trouble) {
            return tl::unexpected(*trouble);
        }
        return keepsOldFile() ? Result<void>() : written;
    }

    [[nodiscard]] bool keepsOldFile() const {
        return hadFile_ && tally_.interrupted && tally_.matches() == 0;
    }

    void measure(std::ostream* table) {
        if (table != nullptr) {
            *table << csvHeader(*plan_.recipe().generator);
        }
        if (!tally_.rest) {
            return;
        }
        ProgressBar bar(tally_.rest->size(), "seeds", [this] {
            return tally_.where ? fmt::format("{} found", tally_.matches()) : "";
        });
        // On a terminal the bar shares a line with whatever is printed, and JSON ends no line.
        const bool sharesTerminal = isatty(STDOUT_FILENO) != 0;
        const auto take = [&](const SweepRow& row) {
            if (tally_.add(row)) {
                if (sharesTerminal && (toFile_ ? json_ : table != nullptr || tally_.where)) {
                    bar.clear();
                }
                write(row, table);
            }
            flushNowAndThen();
            if (!(sharesTerminal && json_ && listed_)) {
                bar.update(static_cast<double>(tally_.summary.seeds));
            }
            const bool writable = toFile_ ? table->good() : std::ferror(stdout) == 0;
            return writable && tally_.matches() < limit_;
        };
        seedscope::sweep(plan_, *tally_.rest, options_.threads, take, stop_);
        tally_.interrupted = tally_.rest && tally_.matches() < limit_ && stop_.stop_requested();
    }

    void write(const SweepRow& row, std::ostream* table) {
        const Generator& generator = *plan_.recipe().generator;
        if (table != nullptr) {
            line_.clear();
            appendCsvRow(line_, row, generator);
            *table << line_;
        }
        if (tally_.where && (json_ || table == nullptr)) {
            line_ = json_ ? fmt::format(R"({}"{}")", listed_ ? "," : jsonStart, row.seed)
                          : seedLine(row, generator, named_) + '\n';
            std::fputs(line_.c_str(), stdout);
            listed_ = true;
        }
        unflushed_ = !json_ && !toFile_;
    }

    /// A rare match should not wait in a buffer for hundreds more.
    void flushNowAndThen() {
        if (unflushed_ && Clock::now() - lastFlush_ > std::chrono::milliseconds(100)) {
            std::fflush(stdout);
            lastFlush_ = Clock::now();
            unflushed_ = false;
        }
    }

    /// Ends a JSON document that has begun, since there may be only one.
    [[nodiscard]] Result<Outcome> giveUp(const Error& error) const {
        if (!listed_) {
            return tl::unexpected(error);
        }
        fmt::print("],\"error\":{}}}\n", jsonString(error.message));
        fmt::print(stderr, "seedscope: {}\n", error.message);
        return Outcome::GaveUp;
    }

    void sayWhereItStopped() const {
        const bool atLimit = tally_.matches() == limit_;
        if (!tally_.rest || !(tally_.interrupted || atLimit)) {
            return;
        }
        std::fflush(stdout);
        std::string text =
            fmt::format("\n{} after {} seeds.", atLimit ? "Reached --limit" : "Interrupted",
                        tally_.summary.seeds);
        if (keepsOldFile()) {
            text += fmt::format(" There were no rows yet, so {} is as it was.", *options_.output);
        } else if (toFile_ && !atLimit) {
            text += fmt::format(" {} {} {} rows so far.", *options_.output,
                                hadFile_ ? "was replaced by the" : "holds the", tally_.matches());
        }
        text += fmt::format(" To go on, use --seeds {}..{}", tally_.rest->first, tally_.rest->last);
        if (options_.limit && !atLimit) {
            text += fmt::format(" --limit {}", limit_ - tally_.matches());
        }
        fmt::print(stderr, "{}{}{}.\n", text, options_.shard ? " without --shard" : "",
                   toFile_ && !keepsOldFile() ? " and another name after -o" : "");
    }

    const SweepOptions& options_;
    const Plan& plan_;
    SweepTally tally_;
    std::uint64_t limit_;
    bool json_;
    bool toFile_;
    std::vector<std::size_t> named_; ///< The metrics that a match is listed with.
    std::stop_token stop_ = interruption();
    std::string line_;
    bool hadFile_ = false;
    bool listed_ = false; ///< A match stands on standard output, and not as CSV.
    bool unflushed_ = false;
    Clock::time_point lastFlush_;
};

} // namespace

Result<Outcome> sweep(const SweepOptions& options, bool json) {
    SEEDSCOPE_TRY(seeds, within("--seeds", parseSeedRange(options.seeds)));
    SEEDSCOPE_TRY(shard, within("--shard", parseShard(options.shard.value_or("1/1"))));
    SEEDSCOPE_TRY(limit, limitOf(options));
    SEEDSCOPE_CHECK(checkOutput(options, json));
    SEEDSCOPE_TRY(plan, preparePlan(options.source));
    SEEDSCOPE_TRY(tally, emptyTally(options, plan.recipe()));
    tally.rest = shard.of(seeds);
    return SweepRun(options, plan, std::move(tally), limit, json).run();
}

} // namespace seedscope::cli

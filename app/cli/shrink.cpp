#include "app/cli/capture_commands.h"
#include "app/cli/interruption.h"
#include "app/cli/progress.h"
#include "app/cli/replay_commands.h"

#include "genlib/core/text.h"
#include "genlib/explore/shrink.h"
#include "genlib/formats/json.h"
#include "netdebug/capture/open_trace.h"
#include "netdebug/replay/replay.h"

#include <fmt/format.h>

namespace seedscope::cli {
namespace {

Result<Expression> questionOf(const ShrinkCommandOptions& options, const CapturedSeed& seed) {
    const Generator& generator = *seed.recipe.generator;
    if (options.where) {
        return within("--where", Expression::parse(*options.where, generator));
    }
    if (!seed.failure.empty()) {
        return Expression::parse("failed", generator);
    }
    if (seed.expectation.empty()) {
        return badInput("{}: its seed generates and it has no expectation. Say what to keep, as in "
                        "--where '{} > 0'.",
                        options.capture, generator.metrics.front().key);
    }
    return within(options.capture,
                  Expression::parse(fmt::format("!({})", seed.expectation), generator));
}

std::vector<std::string> filesOf(const Recipe& recipe) {
    std::vector<std::string> names;
    for (const auto& [key, files] : recipe.heldAssets) {
        for (const auto& [name, bytes] : files->bytes) {
            names.push_back(name);
        }
    }
    return names;
}

struct Account {
    const Expression& where;
    const Shrunk& shrunk;
    RecipeChanges changes;
    Seed firstSeed = 0;
    const std::string& output;
};

std::string jsonList(std::vector<std::string> texts) {
    std::ranges::transform(texts, texts.begin(), jsonString);
    return fmt::format("[{}]", fmt::join(texts, ","));
}

void printJson(const Account& account) {
    std::vector<std::string> values;
    values.reserve(account.changes.values.size());
    for (const auto& [key, before, after] : account.changes.values) {
        values.push_back(fmt::format(R"({{"key":{},"before":{},"after":{}}})", jsonString(key),
                                     jsonString(before), jsonString(after)));
    }
    std::vector<std::string> removed;
    for (const ChangedAsset& asset : account.changes.assets) {
        removed.insert(removed.end(), asset.gone.begin(), asset.gone.end());
    }
    const Recipe& recipe = account.shrunk.recipe;
    std::vector<std::string> params;
    params.reserve(recipe.values.size());
    for (const auto& [key, value] : recipe.values) {
        params.push_back(jsonString(key) + ':' + toJson(value));
    }
    fmt::print(R"({{"output":{},"where":{},"seed":"{}","steps":{},"smallest":{},"params":{{{}}},)"
               R"("values":[{}],"removed":{},"files":{}}})"
               "\n",
               jsonString(account.output), jsonString(account.where.text()), recipe.seed,
               account.shrunk.steps, account.shrunk.end == Shrunk::End::Smallest,
               fmt::join(params, ","), fmt::join(values, ","), jsonList(removed),
               jsonList(filesOf(recipe)));
}

void print(const Account& account) {
    const Recipe& recipe = account.shrunk.recipe;
    std::vector<std::string> lines = detailsOf(account.changes);
    if (recipe.seed != account.firstSeed) {
        lines.push_back(fmt::format("seed: {} → {}", account.firstSeed, recipe.seed));
    }
    if (lines.empty()) {
        lines.emplace_back("nothing could go");
    }
    if (const std::vector<std::string> files = filesOf(recipe); !files.empty()) {
        lines.push_back("files left: " + listed(files, "and"));
    }
    fmt::print("{}: {} still holds, after {} steps\n", printable(account.output),
               printable(account.where.text()), account.shrunk.steps);
    for (const std::string& line : lines) {
        fmt::print("    {}\n", printable(line));
    }
}

/// The screenshot, the view and any streams are of the larger result.
Result<Capture> smallerCapture(const Capture& capture, const Plan& plan) {
    SEEDSCOPE_TRY(seed, captureSeed(plan, capture.seed->expectation));
    // A plan has put the current folder before the name that the capture had.
    for (auto& [key, value] : seed.recipe.values) {
        if (seed.recipe.held(key) && !isBundled(toText(value))) {
            value = capture.seed->recipe.values.at(key);
        }
    }
    return Capture{.note = capture.note, .seed = std::move(seed)};
}

} // namespace

Result<Outcome> shrink(const ShrinkCommandOptions& options, bool json) {
    SEEDSCOPE_CHECK(checkSeedOutput(options.output, options.capture));
    SEEDSCOPE_TRY(capture, readCapture(options.capture));
    if (!capture.seed) {
        return badInput("{}: it holds no seed. To cut a recording down, use `seedscope clip`.",
                        options.capture);
    }
    SEEDSCOPE_TRY(where, questionOf(options, *capture.seed));
    SEEDSCOPE_TRY(plan, within(options.capture, planOfCapture(*capture.seed, options.capture)));
    for (const std::string& difference : plan.differences()) {
        fmt::print(stderr, "seedscope: warning: {}\n", printable(difference));
    }

    ShrinkOptions search = {
        .threads = options.threads, .otherSeeds = options.seeds, .stop = interruption()};
    search.steps = options.steps.value_or(search.steps);
    std::size_t filesLeft = 0;
    ProgressBar progress(search.steps, "steps", [&] {
        return filesLeft > 0 ? fmt::format("at most; {} files", filesLeft) : "at most";
    });
    search.progress = [&](int steps, const Recipe& smallest) {
        filesLeft = filesOf(smallest).size();
        progress.update(steps);
    };
    SEEDSCOPE_TRY(shrunk, within(options.capture, seedscope::shrink(plan, where, search)));
    progress.clear();

    AssetCache cache;
    SEEDSCOPE_TRY(smallest, Plan::prepare(shrunk.recipe, cache));
    SEEDSCOPE_TRY(smaller, smallerCapture(capture, smallest));
    SEEDSCOPE_CHECK(writeCapture(smaller, options.output));
    (json ? printJson : print)({where, shrunk, recipeChanges(holdingItsAssets(plan), smallest),
                                plan.recipe().seed, options.output});
    if (shrunk.end != Shrunk::End::Smallest) {
        std::fflush(stdout);
        fmt::print(stderr, "seedscope: {}, so there may be a smaller one. Shrink {} to go on.\n",
                   shrunk.end == Shrunk::End::Stopped ? "interrupted" : "--steps ran out",
                   printable(options.output));
    }
    return shrunk.end == Shrunk::End::Stopped ? Outcome::Interrupted : Outcome::Fine;
}

} // namespace seedscope::cli

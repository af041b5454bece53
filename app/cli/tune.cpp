#include "app/cli/tune.h"

#include "app/cli/interruption.h"
#include "app/cli/progress.h"
#include "genlib/core/text.h"
#include "genlib/explore/goal.h"
#include "genlib/explore/tune.h"
#include "genlib/formats/json.h"
#include "genlib/formats/recipe_json.h"

#include <fmt/format.h>

namespace seedscope::cli {
namespace {

Result<Aim> readTargets(const std::vector<std::string>& targets, const Generator& generator) {
    Goal typed;
    for (const std::string_view target : targets) {
        const std::size_t equals = target.find('=');
        if (equals == std::string_view::npos || target.find_first_of("<>!") < equals) {
            return badInput("{0} is no target: write {1}=5 for a mean, or {1}=2..5 for a range.",
                            inQuotes(target), generator.metrics.front().key);
        }
        SEEDSCOPE_CHECK(
            addTarget(typed, generator, target.substr(0, equals), target.substr(equals + 1)));
    }
    Aim aim;
    for (const std::string_view target : targets) {
        const std::string metric = lowered(trimmed(target.substr(0, target.find('='))));
        if (target.find("..") == std::string_view::npos) {
            aim.means[metric] = typed[metric].least;
        } else {
            aim.ranges[metric] = typed[metric];
        }
    }
    return aim;
}

Result<Aim> readAim(const TuneOptions& options, const Recipe& recipe) {
    SEEDSCOPE_TRY(aim, within("--target", readTargets(options.targets, *recipe.generator)));
    SEEDSCOPE_TRY(share, within("--share", parseAimedShare(options.share)));
    aim.share = share;
    for (const std::string& name : options.goals) {
        SEEDSCOPE_TRY(goal, within("--goal", findGoal(recipe, name)));
        SEEDSCOPE_CHECK(aim.require(goal));
    }
    if (options.targets.empty() && options.goals.empty()) {
        if (recipe.goals.empty()) {
            return badInput("{} has no goals. Give one, as in --target {}=2..5.",
                            options.source.source, recipe.generator->metrics.front().key);
        }
        for (const auto& [name, goal] : recipe.goals) {
            SEEDSCOPE_CHECK(within("choose among its goals with --goal", aim.require(goal)));
        }
    }
    return aim;
}

Result<std::vector<Knob>> readKnobs(const TuneOptions& options, const Recipe& recipe,
                                    AssetCache& assets) {
    std::vector<Knob> knobs;
    for (const std::string& keys : options.vary) {
        for (const std::string_view key : wordsOf(keys)) {
            SEEDSCOPE_TRY(knob, within("--vary", findKnob(recipe, assets, key)));
            knobs.push_back(std::move(knob));
        }
    }
    if (options.vary.empty()) {
        std::ranges::copy_if(knobsOf(recipe, assets), std::back_inserter(knobs), isUsuallyTuned);
    }
    return knobs;
}

std::string toJson(const Standing& standing, const Generator& generator) {
    std::vector<std::string> targets;
    targets.reserve(standing.targets.size());
    for (const Standing::Target& target : standing.targets) {
        targets.push_back(fmt::format(
            R"({{"metric":"{}","target":"{}","kind":"{}","mean":{},"deviation":{},"share":{},"met":{}}})",
            generator.metrics[target.metric].key, toText(target.range),
            target.isMean ? "mean" : "range", target.spread.mean, target.spread.deviation,
            target.share, target.met));
    }
    return fmt::format(R"({{"share":{},"failed":{},"targets":[{}]}})", standing.share,
                       standing.failed, fmt::join(targets, ","));
}

void printJson(const Tuning& tuning) {
    std::vector<std::string> changes;
    changes.reserve(tuning.changes.size());
    for (const auto& [param, from, to] : tuning.changes) {
        changes.push_back(fmt::format(R"({}:{{"from":{},"to":{}}})", jsonString(param.key),
                                      seedscope::toJson(from), seedscope::toJson(to)));
    }
    const Generator& generator = *tuning.recipe.generator;
    fmt::print(R"({{"met":{},"changes":{{{}}},"seeds":{},"before":{},"after":{},"tried":{}}})"
               "\n",
               tuning.after.met, fmt::join(changes, ","), Tuning::freshSeeds,
               toJson(tuning.before, generator), toJson(tuning.after, generator), tuning.tried);
}

std::string percent(double share) {
    return fmt::format("{:.1f}%", 100 * share);
}

void printTable(const Tuning& tuning, const Aim& aim) {
    for (const auto& [param, from, to] : tuning.changes) {
        fmt::print("{:<20}{} -> {}\n", param.key, toText(from), toText(to));
    }
    fmt::print("{}\nOn the fresh seeds 1..{}:\n", tuning.changes.empty() ? "No value moved.\n" : "",
               Tuning::freshSeeds);
    const auto line = [](std::string_view name, std::string_view target, std::string_view before,
                         std::string_view after) {
        fmt::print("{:<20}{:<16}{:>10}{:>10}\n", name, target, before, after);
    };
    line("metric", "target", "before", "after");
    const auto figure = [](const Standing::Target& target) {
        return target.isMean ? fmt::format("{:.4g}", target.spread.mean) : percent(target.share);
    };
    for (std::size_t i = 0; i < tuning.after.targets.size(); ++i) {
        const Standing::Target& target = tuning.after.targets[i];
        line(tuning.recipe.generator->metrics[target.metric].key,
             (target.isMean ? "mean " : "") + toText(target.range),
             figure(tuning.before.targets[i]), figure(target));
    }
    if (aim.ranges.size() > 1) {
        line("all ranges", "", percent(tuning.before.share), percent(tuning.after.share));
    }
    if (tuning.before.failed + tuning.after.failed > 0) {
        line("failed seeds", "", fmt::to_string(tuning.before.failed),
             fmt::to_string(tuning.after.failed));
    }
}

} // namespace

Result<Outcome> tune(const TuneOptions& options, bool json) {
    if (!lowered(options.output).ends_with(".recipe")) {
        return badInput("{}: tune writes a recipe. Use a name that ends in .recipe.",
                        options.output);
    }
    SEEDSCOPE_TRY(plan, preparePlan(options.source));
    AssetCache assets;
    SEEDSCOPE_TRY(aim, readAim(options, plan.recipe()));
    SEEDSCOPE_TRY(knobs, readKnobs(options, plan.recipe(), assets));

    double share = 0;
    ProgressBar bar(0, "recipes",
                    [&] { return aim.ranges.empty() ? "" : percent(share) + " meet it"; });
    const auto showProgress = [&](const TuneProgress& progress) {
        share = progress.best.share;
        bar.update(progress.tried);
        return true;
    };
    SEEDSCOPE_TRY(tuning, seedscope::tune(plan.recipe(), aim, knobs,
                                          {assets, options.threads, interruption()}, showProgress));
    bar.clear();
    SEEDSCOPE_CHECK(saveRecipe(tuning.recipe, options.output));
    if (json) {
        printJson(tuning);
    } else {
        printTable(tuning, aim);
        fmt::print(tuning.after.met
                       ? fmt::runtime("\nMet. Wrote {}.\n")
                       : fmt::runtime("\nNot met. Wrote the nearest recipe found to {}. Widen a "
                                      "target, or name parameters with --vary, which may then "
                                      "leave their sliders.\n"),
                   options.output);
    }
    return tuning.after.met ? Outcome::Fine : Outcome::FoundSomething;
}

} // namespace seedscope::cli

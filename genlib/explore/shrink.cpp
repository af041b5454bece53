#include "genlib/explore/shrink.h"

#include "genlib/core/parallel.h"
#include "genlib/core/pushing.h"
#include "genlib/core/text.h"

namespace seedscope {
namespace {

/// A failure's message less its counts, which a smaller recipe changes. The rooms that it names
/// stay, since a dead end at another room is another fault.
std::string reasonOf(const Result<Artifact>& made) {
    if (made) {
        return {};
    }
    std::string reason = "failed:";
    for (const std::string_view word : wordsOf(made.error().message)) {
        if (word.find_first_not_of("0123456789().:×") != std::string_view::npos) {
            reason += word;
        }
    }
    return reason;
}

bool holdsFor(const Expression& where, Seed seed, const Result<Artifact>& made) {
    return where.holds({seed, made ? std::span(made->metrics) : std::span<const double>()});
}

/// The least that a size or an exact count may be.
std::optional<std::int64_t> leastOf(const Param& param, const Recipe& recipe) {
    if (!param.applies(recipe.values)) {
        return std::nullopt;
    }
    if (isSize(param)) {
        return static_cast<std::int64_t>(std::get<IntegerParam>(param.type).range.least);
    }
    const bool counted =
        std::holds_alternative<RateParam>(param.type) && Rate(recipe.values.at(param.key)).exact;
    return counted ? std::optional<std::int64_t>(0) : std::nullopt;
}

/// A size below its default stays there. So does a folder of the user's: it is thinned out and not
/// swapped, since that the bundled rooms can do the same says nothing about its fault.
bool mayReset(const Param& param, const Recipe& recipe) {
    const Value& value = recipe.values.at(param.key);
    if (std::holds_alternative<AssetParam>(param.type) && !isBundled(toText(value))) {
        return false;
    }
    return isSize(param) && param.applies(recipe.values) ? value > param.initial()
                                                         : value != param.initial();
}

/// From the lowest up. Halving is quick, but a generator may fail the test at 8 and pass it at 7,
/// so a thorough list has each of the lowest values and of the nearest.
std::vector<std::int64_t> valuesBelow(std::int64_t value, std::int64_t least, bool thorough) {
    constexpr std::int64_t lowest = 512;
    constexpr std::int64_t nearest = 16;
    std::vector<std::int64_t> values;
    for (std::int64_t drop = value - least; drop > 0; drop /= 2) {
        values.push_back(value - drop);
    }
    for (std::int64_t i = 0; thorough && i < std::min(lowest, value - least); ++i) {
        values.push_back(least + i);
        values.push_back(value - 1 - i % nearest);
    }
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

class Shrinker {
public:
    Shrinker(const Plan& plan, const Expression& where, std::string reason,
             const ShrinkOptions& options)
        : where_(where), reason_(std::move(reason)), options_(options),
          best_{holdingItsAssets(plan)} {}

    Shrunk run() && {
        // The cheap ways come first, and the seed changes only when nothing else helps.
        for (const int otherSeeds : {0, options_.otherSeeds}) {
            for (const bool thorough : {false, true}) {
                otherSeeds_ = otherSeeds;
                while (resetValues() || lowerSizes(thorough) || removeFiles()) {
                }
            }
            if (options_.otherSeeds == 0) {
                break;
            }
        }
        return std::move(best_);
    }

private:
    using Make = std::function<Recipe(int)>;

    /// The recipe with a seed for which it shows the same as the original, if there is one.
    std::optional<Recipe> attempt(const Recipe& recipe) {
        AssetCache ownCache; // other files would push those that most steps use out of the cache
        const Result<Plan> plan =
            Plan::prepare(recipe, recipe.heldAssets == best_.recipe.heldAssets ? cache_ : ownCache,
                          ChangedAssets::Warn);
        for (int i = 0; plan && i <= otherSeeds_ && !options_.stop.stop_requested(); ++i) {
            const Seed seed = i == 0 ? recipe.seed : i;
            const Result<Artifact> made = plan->run(seed, {.stop = options_.stop});
            if (reasonOf(made) == reason_ && holdsFor(where_, seed, made)) {
                return holdingItsAssets(*plan).withSeed(seed);
            }
        }
        return std::nullopt;
    }

    /// Takes the first of `count` recipes that will do, and returns its number. Those after it that
    /// other threads had begun do not count as steps, so no answer depends on the threads.
    std::optional<int> takeFirst(int count, const Make& make) {
        for (int start = 0; start < count && best_.end == Shrunk::End::Smallest;) {
            const int batch =
                std::min({count - start, options_.steps - best_.steps, 8 * options_.threads});
            std::vector<std::optional<Recipe>> found(batch);
            std::atomic<int> enough = batch;
            parallelFor(options_.threads, batch, [&](int i) {
                if (i < enough) {
                    found[i] = attempt(make(start + i));
                    enough = found[i] ? i : enough.load();
                }
            });
            const auto first = std::ranges::find_if(found, &std::optional<Recipe>::has_value);
            const auto failures = static_cast<int>(first - found.begin());
            best_.steps += std::min(failures + 1, batch);
            best_.end = options_.stop.stop_requested() ? Shrunk::End::Stopped
                        : batch == 0                   ? Shrunk::End::OutOfSteps
                                                       : Shrunk::End::Smallest;
            if (first != found.end()) {
                best_.recipe = std::move(**first);
            }
            if (options_.progress) {
                options_.progress(best_.steps, best_.recipe);
            }
            if (first != found.end()) {
                return start + failures;
            }
            start += batch;
        }
        return std::nullopt;
    }

    bool reset(std::span<const Param> params) {
        Recipe recipe = best_.recipe;
        for (const Param& param : params) {
            if (recipe.values.contains(param.key) && mayReset(param, recipe) &&
                !recipe.set(param.key, toText(param.initial()))) {
                return false;
            }
        }
        return recipe != best_.recipe && takeFirst(1, [&](int) { return recipe; });
    }

    /// All at once, each alone, and each with the one that it may not exceed.
    bool resetValues() {
        const std::vector<Param> params = best_.recipe.params();
        bool smaller = reset(params);
        for (const Param& param : params) {
            smaller = reset({&param, 1}) || smaller;
            if (const auto upper = std::ranges::find(params, param.notAbove, &Param::key);
                upper != params.end()) {
                smaller = reset(std::vector{param, *upper}) || smaller;
            }
        }
        return smaller;
    }

    bool lowerOnce(const Param& param, bool thorough) {
        const std::optional<std::int64_t> least = leastOf(param, best_.recipe);
        if (!least) {
            return false;
        }
        const std::vector<std::int64_t> values = valuesBelow(
            std::get<std::int64_t>(best_.recipe.values.at(param.key)), *least, thorough);
        const auto make = [&](int i) {
            Recipe recipe = best_.recipe;
            setPushing(recipe.values, param, values[i], recipe.generator->params);
            return recipe;
        };
        return takeFirst(static_cast<int>(values.size()), make).has_value();
    }

    bool lowerSizes(bool thorough) {
        std::vector<Param> params = best_.recipe.params();
        // With the upper one first, a pair ends as 7 to 7 and not as 1 to 19.
        std::ranges::stable_partition(params, [](auto& param) { return param.notAbove.empty(); });
        bool smaller = false;
        for (const Param& param : params) {
            while (lowerOnce(param, thorough)) {
                smaller = true;
            }
        }
        return smaller;
    }

    /// The best recipe with only the `size` files from `from` on, or with all but those.
    [[nodiscard]] Recipe withFiles(const std::string& key, int from, int size, bool only) const {
        Recipe recipe = best_.recipe;
        AssetFiles files = *recipe.held(key);
        const auto begin = files.names.begin() + from;
        const auto end = begin + std::min<std::ptrdiff_t>(size, files.names.end() - begin);
        if (only) {
            files.names = std::vector(begin, end);
        } else {
            files.names.erase(begin, end);
        }
        recipe.heldAssets[key] = std::make_shared<const AssetFiles>(std::move(files));
        return recipe;
    }

    /// Delta debugging: runs of half the files, then of a quarter, down to single ones.
    void thinOut(const std::string& key) {
        for (int size = fileCount(key); size > 1;) {
            size = (std::min(size, fileCount(key)) + 1) / 2;
            const auto runs = [&] {
                return fileCount(key) > size ? (fileCount(key) + size - 1) / size : 0;
            };
            takeFirst(runs(), [&](int run) { return withFiles(key, run * size, size, true); });
            for (int next = 0;;) {
                const std::optional<int> removed = takeFirst(runs() - next, [&](int run) {
                    return withFiles(key, (next + run) * size, size, false);
                });
                if (!removed) {
                    break;
                }
                next += *removed;
            }
        }
    }

    bool removeFiles() {
        bool smaller = false;
        for (const Param& param : best_.recipe.generator->params) {
            if (best_.recipe.held(param.key)) {
                const int before = fileCount(param.key);
                thinOut(param.key);
                smaller = smaller || fileCount(param.key) < before;
            }
        }
        return smaller;
    }

    [[nodiscard]] int fileCount(const std::string& key) const {
        return static_cast<int>(best_.recipe.held(key)->names.size());
    }

    const Expression& where_;
    std::string reason_;
    const ShrinkOptions& options_;
    Shrunk best_;
    int otherSeeds_ = 0;
    AssetCache cache_;
};

} // namespace

Recipe holdingItsAssets(const Plan& plan) {
    Recipe recipe = plan.recipe();
    for (const auto& [key, asset] : plan.inputs().assets) {
        recipe.heldAssets[key] = asset->source;
    }
    return recipe;
}

bool isSize(const Param& param) {
    const auto* whole = std::get_if<IntegerParam>(&param.type);
    return whole != nullptr &&
           (whole->range.least >= 1 || static_cast<double>(whole->initial) == whole->range.least);
}

Result<Shrunk> shrink(const Plan& plan, const Expression& where, const ShrinkOptions& options) {
    const Seed seed = plan.recipe().seed;
    const Result<Artifact> made =
        plan.run(seed, {.threads = options.threads, .stop = options.stop});
    if (options.stop.stop_requested()) {
        return cancelled();
    }
    if (holdsFor(where, seed, made)) {
        return Shrinker(plan, where, reasonOf(made), options).run();
    }
    std::vector<std::string> facts;
    for (const std::size_t metric : made ? where.metrics() : std::vector<std::size_t>()) {
        facts.push_back(fmt::format("{} is {:.8g}", plan.recipe().generator->metrics[metric].key,
                                    made->metrics[metric]));
    }
    return badInput("{} does not hold for seed {}, so there is nothing to shrink: {}",
                    inQuotes(where.text()), seed,
                    !made           ? "the seed fails. " + made.error().message
                    : facts.empty() ? "the seed generates."
                                    : listed(facts, "and") + ".");
}

} // namespace seedscope

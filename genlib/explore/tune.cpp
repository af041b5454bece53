#include "genlib/explore/tune.h"

#include "genlib/core/pushing.h"

#include <array>
#include <cmath>
#include <numeric>
#include <set>

namespace seedscope {
namespace {

constexpr Seed firstTrainingSeed = 1'000'000'001;

/// Many recipes run a few seeds each, and only the best go on to more.
struct Heat {
    int seeds;
    std::size_t survivors;
};
constexpr std::array heats = {Heat{8, 12}, Heat{32, 4}, Heat{128, 2}, Heat{512, 1}};
constexpr int trainingSeeds = heats.back().seeds;

constexpr int mostRounds = 60;
constexpr std::size_t diagonalsTried = 48;
constexpr double firstStep = 0.125; ///< Of a knob's whole row.

/// A compass search: it tries a step each way on each knob, takes the best, and halves the step
/// when none helps. All recipes run the same seeds.
class Search {
public:
    Search(Trial start, Judge judge, std::span<const Knob> knobs, const Workbench& bench,
           const TuneObserver& goOn)
        : start_(start), best_(std::move(start)), judge_(std::move(judge)),
          knobs_(knobs.begin(), knobs.end()), bench_(bench), goOn_(goOn) {
        for (const Knob& knob : knobs_) {
            movable_.push_back(knob.param());
            idle_[knob.param().key] = &knob;
        }
    }

    void approach() {
        double step = firstStep;
        bool movedSinceWidest = true;
        for (int round = 0; round < mostRounds && !stopped() && !judge_.isSafelyMet(best_);
             ++round) {
            for (Knob& knob : knobs_) {
                knob.stretchPast(knob.valueIn(best_.recipe().values));
            }
            if (race(neighbours(step)) || (stuck_ && race(diagonals(step)))) {
                movedSinceWidest = true;
            } else if (!isFinest(step)) {
                step /= 2;
            } else if (std::exchange(movedSinceWidest, false)) {
                stuck_ = true;
                step = 0.5; // short steps came first, since they keep more of the design
            } else {
                return;
            }
        }
    }

    /// Where targets pull against each other, the recipe that is nearest to all of them need not
    /// be the one in which most seeds meet them.
    void settle() {
        if (!judge_.isSafelyMet(best_) && !judge_.isAboutMeans()) {
            judge_ = judge_.strict();
            if (judge_.loss(start_, trainingSeeds) < judge_.loss(best_, trainingSeeds)) {
                take(start_);
            }
            seen_.clear();
            approach();
        }
    }

    /// Turns each knob back toward where the designer had it, as far as that costs nothing.
    void retreat() {
        const bool met = judge_.isSafelyMet(best_);
        const double allowed = judge_.loss(best_, trainingSeeds) + judge_.leastGain(best_);
        const auto tryValue = [&](const Knob& knob, const Value& value) {
            Trial trial = trialOf(moved(best_.recipe(), knob, value));
            const bool fine =
                Trial::extend(std::array{&trial}, trainingSeeds, bench_) &&
                (met ? judge_.isSafelyMet(trial) : judge_.loss(trial, trainingSeeds) <= allowed);
            if (fine) {
                take(std::move(trial));
            }
            return fine;
        };
        std::vector<const Knob*> needed;
        for (const Knob& knob : knobs_) {
            const Value home = knob.valueIn(start_.recipe().values);
            if (!stopped() && knob.valueIn(best_.recipe().values) != home &&
                !tryValue(knob, home)) {
                needed.push_back(&knob);
            }
        }
        for (const Knob* knob : needed) {
            int good = stopOf(*knob);
            int bad = knob->stopOf(knob->valueIn(start_.recipe().values));
            while (met && knob->isOrdered() && std::abs(good - bad) > 1 && !stopped()) {
                const int middle = std::midpoint(good, bad);
                (tryValue(*knob, knob->at(middle)) ? good : bad) = middle;
            }
        }
    }

    [[nodiscard]] const Recipe& best() const { return best_.recipe(); }
    [[nodiscard]] int tried() const { return tried_; }

private:
    static int stopsIn(double step, const Knob& knob) {
        return std::max(1, static_cast<int>(std::lround(step * knob.stops())));
    }

    [[nodiscard]] int stopOf(const Knob& knob) const {
        return knob.stopOf(knob.valueIn(best_.recipe().values));
    }

    [[nodiscard]] bool stopped() const { return enough_ || bench_.stop.stop_requested(); }

    [[nodiscard]] bool isFinest(double step) const {
        return std::ranges::all_of(knobs_,
                                   [&](const Knob& knob) { return stopsIn(step, knob) == 1; });
    }

    [[nodiscard]] Recipe moved(Recipe recipe, const Knob& knob, const Value& value) const {
        setPushing(recipe.values, knob.param(), value, movable_);
        return recipe;
    }

    [[nodiscard]] Value away(const Knob& knob, int stops) const {
        return knob.at(std::clamp(stopOf(knob) + stops, 0, knob.stops() - 1));
    }

    [[nodiscard]] std::vector<Recipe> neighbours(double step) const {
        std::vector<Recipe> recipes;
        for (const Knob& knob : knobs_) {
            if (knob.isOrdered()) {
                for (const int stops : {-stopsIn(step, knob), stopsIn(step, knob)}) {
                    recipes.push_back(moved(best_.recipe(), knob, away(knob, stops)));
                }
                continue;
            }
            for (int choice = 0; choice < knob.stops(); ++choice) {
                recipes.push_back(moved(best_.recipe(), knob, knob.at(choice)));
            }
        }
        return recipes;
    }

    /// Two knobs at once, for a way that no single one follows: a longer path needs more rooms.
    std::vector<Recipe> diagonals(double step) {
        std::vector<const Knob*> telling;
        for (const Knob& knob : knobs_) {
            if (knob.isOrdered() && !idle_.contains(knob.param().key)) {
                telling.push_back(&knob);
            }
        }
        std::vector<Recipe> recipes;
        while (telling.size() > 1 && recipes.size() < diagonalsTried) {
            Recipe& recipe = recipes.emplace_back(best_.recipe());
            random_.shuffle(std::span(telling));
            for (const Knob* knob : std::span(telling).first(2)) {
                const int reach = 2 * stopsIn(step, *knob);
                recipe = moved(recipe, *knob, away(*knob, random_.between(-reach, reach)));
            }
        }
        return recipes;
    }

    /// Those whose every step left the loss exactly as it was have no bearing on the aim.
    void noteIdleKnobs(std::span<Trial* const> field, int seeds) {
        for (const Trial* trial : field) {
            if (judge_.loss(*trial, seeds) == judge_.loss(best_, seeds)) {
                continue;
            }
            std::erase_if(idle_, [&](const auto& knob) {
                return knob.second->valueIn(trial->recipe().values) !=
                       knob.second->valueIn(best_.recipe().values);
            });
        }
    }

    Trial trialOf(Recipe recipe) {
        ++tried_;
        return {std::move(recipe), firstTrainingSeed, bench_.assets};
    }

    /// Whether one of them is better than the best so far, and has taken its place.
    bool race(const std::vector<Recipe>& recipes) {
        std::vector<Trial> trials;
        for (const Recipe& recipe : recipes) {
            if (recipe.values != best_.recipe().values && seen_.insert(recipe.values).second) {
                trials.push_back(trialOf(recipe));
            }
        }
        std::vector<Trial*> field = pointersTo(trials);
        for (const auto& [seeds, survivors] : heats) {
            if (!Trial::extend(field, seeds, bench_)) {
                return false;
            }
            noteIdleKnobs(field, seeds);
            const double standing = judge_.loss(best_, seeds);
            const auto lossOf = [this, count = seeds](const Trial* trial) {
                return judge_.loss(*trial, count);
            };
            // By more than the luck of so few seeds could explain.
            const double tooHigh = standing * (1 + 16.0 / seeds) + 2 / std::sqrt(seeds);

            std::erase_if(field, [&](const Trial* trial) {
                return !trial->plan() || lossOf(trial) == standing || lossOf(trial) > tooHigh;
            });
            std::ranges::stable_sort(field, {}, lossOf);
            field.resize(std::min(field.size(), survivors));
        }
        const bool better =
            !field.empty() && judge_.loss(*field.front(), trainingSeeds) <
                                  judge_.loss(best_, trainingSeeds) - judge_.leastGain(best_);
        take(better ? std::move(*field.front()) : Trial(best_));
        return better;
    }

    void take(Trial trial) {
        best_ = std::move(trial);
        enough_ = enough_ || (goOn_ && !goOn_({tried_, judge_.standing(best_)}));
    }

    Trial start_;
    Trial best_;
    Judge judge_;
    std::vector<Knob> knobs_;
    std::vector<Param> movable_;
    std::map<std::string, const Knob*> idle_;
    std::set<Values> seen_;
    Random random_{1, "tune"};
    bool stuck_ = false;
    bool enough_ = false;
    int tried_ = 0;
    const Workbench& bench_;
    const TuneObserver& goOn_;
};

} // namespace

Result<Tuning> tune(const Recipe& recipe, const Aim& aim, std::span<const Knob> knobs,
                    const Workbench& bench, const TuneObserver& goOn) {
    Trial start(recipe, firstTrainingSeed, bench.assets);
    if (!start.plan() && start.plan().error().kind != Failure::Unmet) {
        return tl::unexpected(start.plan().error());
    }
    if (!Trial::extend(std::array{&start}, trainingSeeds, bench)) {
        return cancelled();
    }
    SEEDSCOPE_TRY(judge, Judge::of(aim, start));
    Search search(std::move(start), judge, knobs, bench, goOn);
    search.approach();
    search.settle();
    search.retreat();

    Trial before(recipe, 1, bench.assets);
    Trial after(search.best(), 1, bench.assets);
    if (!Trial::extend(std::array{&before, &after}, Tuning::freshSeeds, bench)) {
        return cancelled();
    }
    if (!after.plan()) {
        return tl::unexpected(after.plan().error());
    }
    Tuning tuning{
        after.plan()->recipe(), {}, judge.standing(before), judge.standing(after), search.tried()};
    for (const Knob& knob : knobs) {
        Tuning::Move move{knob.param(), knob.valueIn(recipe.values),
                          knob.valueIn(tuning.recipe.values)};
        if (move.from != move.to) {
            tuning.changes.push_back(std::move(move));
        }
    }
    return tuning;
}

} // namespace seedscope

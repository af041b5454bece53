#include "app/studio/explore/surveyor.h"

#include "genlib/core/parallel.h"

#include <sys/resource.h>

namespace seedscope {
namespace {

constexpr int openingMilliseconds = 20;
constexpr int reportMilliseconds = 100;

bool hasSameValues(const Recipe& a, const Recipe& b) {
    return a.generator == b.generator && a.values == b.values;
}

/// On Linux this holds for the calling thread and those that it starts, so that the UI and the
/// thumbnails come first.
void giveWay() {
#ifdef __linux__
    setpriority(PRIO_PROCESS, 0, 5);
#endif
}

} // namespace

Surveyor::Surveyor(const Generator& generator) : plan_(cancelled()), survey_(Recipe(generator)) {}

Surveyor::~Surveyor() {
    halt();
    pool_.waitForDone();
}

void Surveyor::follow(const Recipe& recipe, AssetCache& assets, SeedRange seeds) {
    open(
        recipe, [recipe, &assets] { return Plan::prepare(recipe, assets, ChangedAssets::Warn); },
        seeds);
}

void Surveyor::setSeeds(SeedRange seeds) {
    open(survey_.recipe(), [plan = plan_] { return plan; }, seeds);
}

void Surveyor::adopt(const Surveyor& other) {
    halt();
    plan_ = other.plan_;
    survey_ = other.survey_;
    seeds_ = other.seeds_;
    proceed();
    emit restarted();
}

/// The first rows come from a job that a newer request lets finish, so that plots follow a drag.
void Surveyor::open(const Recipe& recipe, std::function<Result<Plan>()> prepare, SeedRange seeds) {
    if (!hasSameValues(recipe, survey_.recipe())) {
        halt();
    }
    opening_.request([=, this, prepare = std::move(prepare)](const std::stop_token& stop) {
        const Result<Plan> plan = prepare();
        Survey first(plan ? plan->recipe() : recipe, seeds.first);
        QElapsedTimer clock;
        clock.start();
        const auto take = [&](const SweepRow& row) {
            first.add(row);
            return !clock.hasExpired(openingMilliseconds);
        };
        if (plan) {
            sweep(*plan, seeds, availableThreads(), take, stop);
        }
        return [=, this] {
            const bool goesOn = plan && plan_ && hasSameValues(first.recipe(), survey_.recipe()) &&
                                first.recipe().assetDigests == survey_.recipe().assetDigests &&
                                seeds.first == survey_.first() &&
                                static_cast<double>(survey_.size()) <= seeds.size();
            if (std::exchange(seeds_, seeds) != seeds || !goesOn) {
                halt();
            }
            if (!goesOn) {
                plan_ = plan;
                survey_ = first;
                rate_ = 0;
            }
            proceed();
            goesOn ? emit grown() : emit restarted();
        };
    });
}

void Surveyor::setResting(bool resting) {
    resting_ = resting;
    resting ? halt() : proceed();
}

void Surveyor::halt() {
    stop_.request_stop();
    running_ = false;
}

void Surveyor::proceed() {
    if (running_ || resting_ || !plan_ || !opening_.isIdle() ||
        static_cast<double>(survey_.size()) >= seeds_.size()) {
        return;
    }
    running_ = true;
    stop_ = {};
    const SeedRange rest{seeds_.first + survey_.size(), seeds_.last};
    pool_.start([this, rest, plan = *plan_, survey = survey_, stop = stop_.get_token()]() mutable {
        giveWay();
        QElapsedTimer clock;
        clock.start();
        qint64 due = reportMilliseconds;
        const auto take = [&](const SweepRow& row) {
            survey.add(row);
            const bool isLast = row.seed == rest.last;
            if (isLast || clock.elapsed() >= due) {
                due = clock.elapsed() + reportMilliseconds;
                const double rate = SeedRange{rest.first, row.seed}.size() * 1e9 /
                                    static_cast<double>(clock.nsecsElapsed());
                QMetaObject::invokeMethod(this, [=, this] {
                    if (!stop.stop_requested()) {
                        survey_ = survey;
                        rate_ = rate;
                        running_ = !isLast;
                        emit grown();
                    }
                });
            }
            return true;
        };
        sweep(plan, rest, availableThreads(), take, stop);
    });
}

} // namespace seedscope

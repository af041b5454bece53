#pragma once

#include "app/studio/design/latest_job.h"
#include "genlib/explore/survey.h"

namespace seedscope {

/// Fills a survey off the UI thread. The survey of an earlier recipe stays until the next has rows.
class Surveyor : public QObject {
    Q_OBJECT

public:
    explicit Surveyor(const Generator& generator);
    ~Surveyor() override;

    /// Starts anew only if the results would differ: not for another seed, goal or last seed.
    void follow(const Recipe& recipe, AssetCache& assets, SeedRange seeds);

    /// Goes on with the plan that it has, whatever has become of its files.
    void setSeeds(SeedRange seeds);

    /// Goes on from where another stands.
    void adopt(const Surveyor& other);

    void setResting(bool resting);

    [[nodiscard]] const Survey& survey() const { return survey_; }
    [[nodiscard]] const Result<Plan>& plan() const { return plan_; }
    [[nodiscard]] SeedRange seeds() const { return seeds_; }

    [[nodiscard]] bool hasBegun() const {
        return plan_ || plan_.error().kind != Failure::Cancelled;
    }

    /// Seeds a second, since it last set off.
    [[nodiscard]] double rate() const { return rate_; }

    /// Whether the survey is that of the last recipe, and will not grow for now.
    [[nodiscard]] bool isSettled() const { return opening_.isIdle() && !running_; }

signals:
    /// The survey is another, with its first rows, or with none if the recipe cannot run.
    void restarted();
    void grown();

private:
    void open(const Recipe& recipe, std::function<Result<Plan>()> prepare, SeedRange seeds);
    void halt();
    void proceed();

    Result<Plan> plan_;
    Survey survey_;
    SeedRange seeds_;
    double rate_ = 0;
    bool resting_ = false;
    bool running_ = false;
    std::stop_source stop_;
    LatestJob opening_;
    QThreadPool pool_;
};

} // namespace seedscope

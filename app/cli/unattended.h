#pragma once

#include "app/cli/recording_commands.h"
#include "netdebug/incident/clipper.h"
#include "netdebug/incident/lookout.h"

#include <nlohmann/json_fwd.hpp>

#include <future>

namespace seedscope::cli {

/// Diagnoses a run as it is recorded, and writes a capture for each mark or finding. It does that
/// on another thread, so that the peers are not kept waiting.
class Unattended {
public:
    struct Plan {
        LookoutOptions lookout;
        Discretion discretion;
        std::string stem; ///< Of the captures' paths, up to their numbers.
        std::uint64_t budget = 0;
    };

    /// Checks the options, and makes the folder if they name one.
    static Result<Plan> plan(const RecordOptions& options, const std::string& token);

    Unattended(Plan plan, const Trace& trace, StreamStore store);

    /// Does a few milliseconds of work.
    void advance();

    /// Once the trace is complete. Fails if a capture could not be written.
    Result<void> finish();

    void addTo(nlohmann::ordered_json& summary) const;
    void print() const;

private:
    struct Job {
        std::shared_ptr<const Clipper> clipper;
        Capture capture;
        TimeSpan range;
        Trigger::Kind kind = Trigger::Kind::Mark;
        std::size_t triggers = 0;
    };
    struct Written {
        std::string file;
        Capture capture;
    };

    void look(bool last);
    void startNext();
    void collect();
    Result<Written> write(const Job& job);

    Plan plan_;
    const Trace& trace_;
    StreamStore store_;
    Monitor monitor_;
    Lookout lookout_;
    Lookout::Clock::time_point nextLook_ = Lookout::Clock::now();
    std::deque<Job> jobs_; ///< The first is being written while there is a `writing_`.
    int number_ = 0;       ///< Of the last file. It belongs to the writing thread.
    std::vector<Written> written_;
    std::uint64_t bytes_ = 0;
    std::size_t missed_ = 0;
    bool isFull_ = false;
    std::optional<Error> failure_;
    std::future<Result<Written>> writing_;
};

} // namespace seedscope::cli

#pragma once

#include "netdebug/diagnosis/comparison.h"
#include "netdebug/diagnosis/detectors/rewind.h"
#include "netdebug/diagnosis/detectors/streaks.h"
#include "netdebug/diagnosis/suspects.h"

namespace seedscope {

/// Walks through one client's run in one space, half a second at a time, and never looks far back.
/// So a live game and an hour's file take the same steps, and the same memory.
class Examination {
public:
    Examination(PeerId server, const std::string& space);

    /// Does a few milliseconds of work. False if it has caught up. `end` is the client's time from
    /// which another server has the space.
    bool step(const Pairing& pair, double end);

    [[nodiscard]] const Comparison& comparison() const { return comparison_; }
    [[nodiscard]] const Docket& faults() const { return faults_; }
    [[nodiscard]] const Docket& serverFaults() const { return serverFaults_; }
    [[nodiscard]] const std::vector<std::string>& doubts() const { return doubts_; }

    /// Rises whenever the three above may have changed.
    [[nodiscard]] int edition() const { return edition_; }

    /// Seconds of the client's: how many are done, and how many there are.
    [[nodiscard]] std::pair<double, double> progress() const { return progress_; }

private:
    [[nodiscard]] std::optional<double> sliceAfter(const Pairing& pair, double t, double end) const;
    void examine(const Pairing& pair, const Interval& times);
    void readServer(const Pairing& pair, double until);
    void takeCensus(const Pairing& pair, double t);
    void addSpot(const ErrorSpot& spot);
    void conclude(const Pairing& pair);

    Comparison comparison_;
    Census census_;
    Suspects suspects_;
    detect::Stalls stalls_;
    detect::Hits hits_;
    std::vector<std::unique_ptr<detect::RollDetector>> rollDetectors_;

    Docket settled_;
    Docket faults_;
    Docket serverFaults_;
    std::vector<std::string> doubts_;

    // How far each part has got, by the client's clock unless it is the server's.
    double aligned_ = -never;
    double examined_ = -never;
    double concluded_ = -never;
    double reviewed_ = -never;
    double serverRead_ = -never;
    std::optional<std::int64_t> nextCensus_;

    std::pair<double, double> progress_;
    std::int64_t spotsSeen_ = 0;
    std::int64_t spotStride_ = 1;
    int edition_ = 0;
};

} // namespace seedscope

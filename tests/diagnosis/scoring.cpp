#include "tests/diagnosis/scoring.h"

namespace seedscope::test {
namespace {

bool concerns(const Finding& finding, const family::Fault& fault) {
    const auto isPlanted = [&](const protocol::Id& id) {
        return std::ranges::count(fault.entities, id.text()) > 0;
    };
    return finding.peerName == fault.peer &&
           Interval{fault.from - 1, fault.to + 1}.meets({finding.from, finding.to}) &&
           (fault.entities.empty() || finding.entities.empty() ||
            std::ranges::any_of(finding.entities, isPlanted));
}

} // namespace

std::unique_ptr<Trace> traceOf(std::span<const family::Stream> streams) {
    auto trace = std::make_unique<Trace>();
    for (const family::Stream& each : streams) {
        protocol::StreamReader reader;
        Trace::Stream stream;
        for (protocol::Line& line : reader.read(each.text)) {
            trace->write(stream, std::move(line));
        }
        trace->close(stream);
    }
    return trace;
}

bool Score::Outcome::named() const {
    return finding && infoOf(finding->cause).name == fault.cause;
}

bool Score::Outcome::measured() const {
    if (!named() || !fault.value || !finding->value) {
        return named() && !fault.value;
    }
    const double leeway = infoOf(finding->cause).unit == "×" ? std::abs(*fault.value - 1) / 4
                                                             : std::abs(*fault.value) / 10;
    return std::abs(*finding->value - *fault.value) <= leeway;
}

Score score(family::Part part, std::uint64_t seed) {
    const family::Game game = family::makeGame(part, seed);
    const Report report = diagnose(*traceOf(game.streams));
    Score score{.extras = report.findings, .description = game.description};
    for (const family::Fault& fault : game.faults) {
        score.outcomes.push_back({fault});
    }
    for (const bool rightly : {true, false}) {
        for (Score::Outcome& outcome : score.outcomes) {
            const auto found = std::ranges::find_if(score.extras, [&](const Finding& finding) {
                return concerns(finding, outcome.fault) &&
                       (!rightly || infoOf(finding.cause).name == outcome.fault.cause);
            });
            if (!outcome.finding && found != score.extras.end()) {
                outcome.finding = std::move(*found);
                score.extras.erase(found);
            }
        }
    }
    for (const family::Lag& lag : game.lags) {
        const auto peer = std::ranges::find(report.peers, lag.peer, &Report::PeerSummary::name);
        if (lag.seconds && lag.clocked) {
            score.lagErrors.push_back(std::abs(peer->lags.front().value_or(never) - *lag.seconds));
        }
    }
    return score;
}

} // namespace seedscope::test

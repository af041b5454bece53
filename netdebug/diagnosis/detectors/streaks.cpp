#include "netdebug/diagnosis/detectors/streaks.h"

namespace seedscope::detect {

void Streaks::right(const Key& key, Docket& settled) {
    if (const auto ended = streaks_.extract(key)) {
        report(ended.mapped(), settled);
    }
}

void Streaks::endRoll(Docket& settled) {
    std::erase_if(streaks_, [&](const auto& each) {
        const bool over = (rolls_ - each.second.lastRoll) * Census::step > patience_;
        if (over) {
            report(each.second, settled);
        }
        return over;
    });
    ++rolls_;
}

void Streaks::report(Docket& docket) const {
    for (const auto& [key, streak] : streaks_) {
        report(streak, docket);
    }
}

void Streaks::report(const Streak& streak, Docket& docket) const {
    if (streak.seconds < proof_ - Census::step / 2) {
        return;
    }
    Verdict verdict = streak.verdict;
    verdict.when = streak.when;
    verdict.weight = streak.seconds;
    verdict.evidence.t = streak.plainest;
    conclude_(verdict);
    docket.add(std::move(verdict));
}

} // namespace seedscope::detect

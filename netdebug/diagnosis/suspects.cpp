#include "netdebug/diagnosis/suspects.h"

#include "netdebug/diagnosis/detectors/motion.h"

namespace seedscope {
namespace {

using protocol::Mode;

/// In tolerances. Low, since a wrong speed that is soon put right never strays far.
constexpr double leastSuspicion = 0.2;
constexpr double lookBack = 1.5;
/// A dossier is closed at the first calm moment after the one, and at the other in any case.
constexpr double usualSeconds = 40;
constexpr double mostSeconds = 60;
constexpr double goneSeconds = 0.3;

TraitsPointer traitsOf(const Census::Record& record) {
    return std::make_shared<const Traits>(Traits{
        record.shown->id, record.truth->kind.empty() ? record.shown->kind : record.truth->kind,
        record.shown->mode});
}

} // namespace

void Suspects::follow(const Context& context, const Census& census, const Interval& times,
                      const Events& events, Docket& settled) {
    const Aligner& aligner = context.aligner;
    const double now = times.to + aligner.shift(Mode::Interpolated, times.to);
    std::vector<EntityKey> finished;
    const bool blind = !context.stalls.blind({now - 1, now}).empty();
    for (auto& [key, suspect] : cases_) {
        const auto record = census.records().find(key);
        const double age = times.to - suspect.opened;
        const double seen = record == census.records().end() ? -never : record->second.seen;
        const bool gone = seen < now - times.seconds() - goneSeconds;
        if (gone && !blind && seen > -never) {
            // Once the server has stopped telling of it, the client cannot be right.
            std::erase_if(suspect.dossier.server.steps,
                          [&](auto& step) { return step.t > seen + 0.1; });
            suspect.read = -never;
        }
        if (record == census.records().end() || age > mostSeconds || (gone && !blind) ||
            record->second.shown->mode != suspect.dossier.traits->mode ||
            (age > usualSeconds && record->second.suspicion < 1)) {
            finished.push_back(key);
        }
    }
    for (const EntityKey key : finished) {
        close(context, key, settled);
    }
    std::erase_if(lingering_, [&](const auto& each) {
        const auto record = census.records().find(each.first);
        return record == census.records().end() || record->second.suspicion < 1;
    });
    admit(context, census, times, events, settled);

    for (const Mode mode : protocol::allModes) {
        std::vector<Path*> shown;
        std::vector<Path*> truth;
        double from = times.from;
        for (auto& [key, suspect] : cases_) {
            if (suspect.dossier.traits->mode == mode) {
                shown.push_back(&suspect.dossier.client);
                truth.push_back(&suspect.dossier.server);
                from = suspect.opened == times.from ? times.from - lookBack : from;
            }
        }
        const double shift = aligner.shift(mode, times.to);
        extendPaths(shown, context.pair.client.frames(), {from, times.to}, aligner.transform());
        extendPaths(truth, context.pair.server.frames(),
                    {from + shift - 1, times.to + shift + 0.3});
    }
    for (const auto& event : events) {
        const auto* correction = std::get_if<protocol::Correction>(&event->body);
        const auto suspect = correction != nullptr ? cases_.find(correction->id.key) : cases_.end();
        if (suspect != cases_.end()) {
            const Transform transform = aligner.transform().value_or(Transform{});
            suspect->second.dossier.corrections.push_back(
                {event->t, transform.undo(correction->from) - transform.undo(correction->to)});
        }
    }
    until_ = times.to;
}

void Suspects::admit(const Context& context, const Census& census, const Interval& times,
                     const Events& events, Docket& settled) {
    const double start = times.from + context.aligner.shift(Mode::Interpolated, times.from);
    const auto priorityOf = [&](EntityKey key, const Census::Record& record) {
        // What has been explained makes way for what has not.
        const double suspicion = lingering_.contains(key) ? 1 : record.suspicion;
        return record.shown->mode == Mode::Predicted ? suspicion * 4 : suspicion;
    };
    std::vector<std::pair<double, EntityKey>> candidates;
    for (const auto& [key, record] : census.records()) {
        if (record.suspicion > leastSuspicion && record.seen >= start && !cases_.contains(key)) {
            candidates.emplace_back(priorityOf(key, record), key);
        }
    }
    for (const auto& event : events) {
        const auto* correction = std::get_if<protocol::Correction>(&event->body);
        if (correction != nullptr && census.records().contains(correction->id.key)) {
            candidates.emplace_back(never, correction->id.key);
        }
    }
    const auto last = candidates.begin() + std::ptrdiff_t(std::min(candidates.size(), most));
    std::ranges::partial_sort(candidates, last, std::greater{});
    int evictions = 0;
    for (const auto& [priority, key] : std::span(candidates.begin(), last)) {
        if (cases_.contains(key)) {
            continue;
        }
        if (cases_.size() == most) {
            const auto holdOf = [&](const auto& each) {
                const bool young = times.to - each.second.opened < 4;
                return young || !each.second.dossier.corrections.empty()
                           ? never
                           : priorityOf(each.first, census.records().at(each.first));
            };
            const auto weakest = std::ranges::min_element(cases_, {}, holdOf);
            if (priority <= std::max(1.0, 2 * holdOf(*weakest)) || ++evictions > 8) {
                break;
            }
            close(context, weakest->first, settled);
        }
        const Census::Record& record = census.records().at(key);
        Case& suspect = cases_[key];
        suspect.dossier = {
            traitsOf(record), record.size, {key}, {key}, {}, record.rightSince < start - lookBack};
        suspect.opened = times.from;
        if (const auto known = lingering_.find(key); known != lingering_.end()) {
            suspect.lingering = known->second;
        }
    }
}

void Suspects::read(const Context& context, Case& suspect) const {
    const std::vector<Path::Step>& steps = suspect.dossier.server.steps;
    if (suspect.read < until_ && !steps.empty()) {
        suspect.verdicts = detect::motion(suspect.dossier, context.pair, context.aligner,
                                          context.stalls.blind({steps.front().t, steps.back().t}),
                                          suspect.lingering);
    }
    suspect.read = until_;
}

void Suspects::close(const Context& context, EntityKey key, Docket& settled) {
    Case suspect = std::move(cases_.extract(key).mapped());
    read(context, suspect);
    for (Verdict& verdict : suspect.verdicts) {
        if (verdict.when.to > suspect.dossier.server.lastSeen - 1.5) {
            lingering_[key] = {verdict.cause, verdict.variant};
        }
        settled.add(std::move(verdict));
    }
}

bool Suspects::review(const Context& context) {
    const auto oldest =
        std::ranges::min_element(cases_, {}, [](auto& each) { return each.second.read; });
    if (oldest == cases_.end() || oldest->second.read == until_) {
        return false;
    }
    read(context, oldest->second);
    return true;
}

void Suspects::report(Docket& docket) const {
    for (const auto& [key, suspect] : cases_) {
        for (const Verdict& verdict : suspect.verdicts) {
            docket.add(verdict);
        }
    }
}

} // namespace seedscope

#include "netdebug/diagnosis/verdict.h"

#include "genlib/core/text.h"

#include <set>

namespace seedscope {
namespace {

constexpr std::size_t entitiesNamed = 3;
constexpr std::size_t mostEntities = 20'000;
constexpr std::size_t mostFaults = 64;

/// "monster 4, 5 and 6", or "player 1, monster 4, 5 and 9 more".
std::string phraseOf(const std::map<EntityKey, TraitsPointer>& entities, const Traits& first) {
    std::vector<const Traits*> named{&first};
    for (auto each = entities.begin(); each != entities.end() && named.size() < entitiesNamed;
         ++each) {
        if (each->first != first.id.key) {
            named.push_back(each->second.get());
        }
    }
    std::ranges::sort(named, {}, [](const Traits* traits) {
        return std::tie(traits->kind, traits->id.word, traits->id.key);
    });
    std::vector<std::string> words;
    for (std::size_t i = 0; i < named.size(); ++i) {
        const std::string& kind = named[i]->kind;
        const std::string& word = named[i]->id.word;
        const bool namesItself = !word.empty() && word.find(kind) != std::string::npos;
        const bool repeats = namesItself || (i > 0 && named[i - 1]->kind == kind);
        words.push_back((repeats ? "" : (kind.empty() ? "entity" : kind) + ' ') +
                        named[i]->id.text());
    }
    if (entities.size() > named.size()) {
        words.push_back(fmt::format("{} more", entities.size() - named.size()));
    }
    return listed(words, "and");
}

bool movesEntities(Cause cause) {
    return cause == Cause::SpeedMismatch || cause == Cause::StaleVelocity ||
           cause == Cause::ImpulseMismatch || cause == Cause::CollisionMismatch ||
           cause == Cause::LostUpdate || cause == Cause::Offset;
}

/// A fault that touches a whole kind leaves marks on some of its entities that are hard to read.
bool explains(const Docket::Fault& fault, const Docket::Fault& effect, const Traits& entity) {
    const Cause cause = fault.weightiest.cause;
    const Cause lesser = effect.weightiest.cause;
    if (cause == Cause::WorldMismatch) {
        // Other seeds alone do not say that the walls differ, but many collisions do.
        const bool wallsDiffer = !fault.weightiest.variant.empty() || effect.entities.size() > 2;
        return lesser == Cause::Unexplained || (lesser == Cause::CollisionMismatch && wallsDiffer);
    }
    if (cause == lesser || !movesEntities(cause) || lesser != Cause::Unexplained) {
        return false;
    }
    const auto kin = std::ranges::count_if(
        fault.entities, [&](const auto& each) { return each.second->kind == entity.kind; });
    return fault.entities.contains(entity.id.key) || kin > 1;
}

} // namespace

Finding Docket::Fault::finding(const Peer& peer) const {
    const Verdict& verdict = weightiest;
    Finding finding{verdict.cause, when.from, when.to, verdict.value};
    const std::string who = verdict.entity ? ' ' + phraseOf(entities, *verdict.entity) : "";
    finding.summary = fmt::format("{} {}{}{}", peer.label, verdict.lead, who, verdict.tail);
    std::set<std::string> kinds;
    for (const auto& [key, traits] : entities) {
        finding.entities.push_back(traits->id);
        kinds.insert(traits->kind);
    }
    finding.kinds.assign(kinds.begin(), kinds.end());
    finding.evidence = verdict.evidence;
    finding.peer = peer.id;
    finding.peerName = peer.label;
    finding.space = space;
    finding.server = server;
    if (verdict.entity) {
        finding.evidence.entity = verdict.entity->id;
    }
    return finding;
}

void Docket::add(Verdict verdict) {
    const Key key{verdict.cause, verdict.variant};
    Fault fault{.when = verdict.when};
    if (verdict.entity) {
        fault.entities[verdict.entity->id.key] = verdict.entity;
    }
    fault.weightiest = std::move(verdict);
    add(key, std::move(fault));
}

void Docket::add(const Docket& other, const std::string& space, PeerId server) {
    for (const auto& [key, fault] : other.faults_) {
        add(key, {fault.weightiest, fault.when, fault.entities, space, server});
    }
}

void Docket::add(const Key& key, Fault fault) {
    const auto known = faults_.find(key);
    if (known == faults_.end()) {
        if (faults_.size() < mostFaults || key.first != Cause::PropertyMismatch) {
            faults_.emplace(key, std::move(fault));
        }
        return;
    }
    Fault& kept = known->second;
    kept.when = {std::min(kept.when.from, fault.when.from), std::max(kept.when.to, fault.when.to)};
    const bool weightier = fault.weightiest.weight > kept.weightiest.weight;
    if (weightier || kept.entities.size() < mostEntities) {
        kept.entities.merge(fault.entities);
    }
    if (weightier) {
        kept.weightiest = std::move(fault.weightiest);
        kept.space = std::move(fault.space);
        kept.server = fault.server;
    }
}

void Docket::dropSideEffects() {
    std::vector<Key> explained;
    for (const auto& each : faults_) {
        const Fault& effect = each.second;
        const auto isExplained = [&](const auto& entity) {
            return std::ranges::any_of(faults_, [&](const auto& other) {
                return explains(other.second, effect, *entity.second);
            });
        };
        const auto drift = faults_.find({Cause::ClockDrift, ""});
        const bool grewByDrift =
            each.first.first == Cause::ExcessLag && drift != faults_.end() &&
            (drift->second.weightiest.value < 0 || effect.when.from > drift->second.when.from - 4);
        if (grewByDrift ||
            (!effect.entities.empty() && std::ranges::all_of(effect.entities, isExplained))) {
            explained.push_back(each.first);
        }
    }
    for (const Key& key : explained) {
        faults_.erase(key);
    }
}

std::string timeText(double t) {
    return fmt::format("{:.1f} s", t);
}

Evidence::Series thinned(Evidence::Series series) {
    constexpr std::size_t mostPoints = 600;
    if (series.times.size() <= mostPoints) {
        return series;
    }
    const std::size_t group = series.times.size() * 2 / mostPoints + 1;
    Evidence::Series kept{series.name, series.ofServer};
    for (std::size_t first = 0; first < series.times.size(); first += group) {
        const auto values =
            std::span(series.values).subspan(first, std::min(group, series.times.size() - first));
        const auto [low, high] = std::ranges::minmax_element(values);
        for (const auto point : {std::min(low, high), std::max(low, high)}) {
            kept.times.push_back(series.times[first + (point - values.begin())]);
            kept.values.push_back(*point);
        }
    }
    return kept;
}

} // namespace seedscope

#include "netdebug/diagnosis/detectors/motion.h"
#include "netdebug/diagnosis/shapes.h"

namespace seedscope::detect {
namespace {

bool wallAhead(const Story& story, double t, const Vec3& position, const Vec3& heading) {
    const auto world = story.pair.server.worldAt(t);
    if (!world || !world->grid) {
        return false;
    }
    const Vec3 ahead =
        position - world->origin + heading * (story.dossier.size * 0.75 + world->tileSize / 4);
    const bool rowsAlongZ =
        story.pair.server.peer.hello.up == protocol::Up::Y && story.pair.server.frames().hasDepth();
    const auto tile = [&](double place) {
        return static_cast<int>(std::clamp(std::floor(place / world->tileSize), -1.0, 1e9));
    };
    const Cell cell{tile(ahead.x), tile(rowsAlongZ ? ahead.z : ahead.y)};
    return world->grid->cells.contains(cell) && !world->grid->walkable(cell);
}

bool bodyAhead(const Story& story, double t, const Vec3& position, const Vec3& heading) {
    const std::optional<Moment> moment = story.pair.server.frames().at(t);
    for (std::size_t row = 0; moment && story.dossier.size > 0 && row < moment->before.size;
         ++row) {
        const Vec3 apart = moment->before.position(row) - position;
        const double touching = (story.dossier.size + bodySize(*moment->before.traits(row))) / 2;
        if (std::abs(length(apart) / touching - 1) < 0.1 && cosine(apart, heading) > 0.5) {
            return true;
        }
    }
    return false;
}

/// Whether the client's entity stays where it is for the rest of the story, although the server's
/// goes back or sideways: no obstacle holds like that.
bool isAbandoned(const Story& story, const Episode& episode, const Vec3& heading) {
    const Vec3 stop = story.at(episode.when.from + 0.3).shown;
    const auto rest = story.during({episode.when.from + 0.3, episode.when.to});
    const auto stays = [&](const Story::Sample& each) {
        return distance(each.shown, stop) < story.tolerance;
    };
    const auto turnsBack = [&](const Story::Sample& each) {
        return dot(story.trueVelocity({each.t - 0.5, each.t}), heading) < -story.speed / 3;
    };
    return episode.open && std::ranges::all_of(rest, stays) && std::ranges::any_of(rest, turnsBack);
}

/// Whether the client moves other entities all through that time, and so does not lack news.
bool othersGoOn(const Story& story, const Interval& when) {
    const FrameStore& frames = story.pair.client.frames();
    const auto anyMoves = [&](double share) {
        const double t = story.at(std::lerp(when.from, when.to, share)).clientTime;
        const StoredFrame before = frameNear(frames, t - 0.05);
        const StoredFrame after = frameNear(frames, t + 0.05);
        for (std::size_t row = 0; row < after.size; ++row) {
            const auto then = before.find(after.key(row), row);
            if (then && after.key(row) != story.dossier.client.key &&
                after.traits(row)->mode == protocol::Mode::Interpolated &&
                distance(before.position(*then), after.position(row)) >
                    story.aligner.speed() / 20) {
                return true;
            }
        }
        return false;
    };
    return when.seconds() > 0.22 && anyMoves(0.4) && anyMoves(0.8);
}

/// The first part of an episode, in which the error grows at much the same rate.
Interval growthOf(const Story& story, const Episode& episode) {
    const double start = episode.when.from;
    const auto early = story.during({start, start + 0.8});
    const auto errorOf = [&](const Story::Sample& each) {
        return distance(each.error(), early.front().error());
    };
    const double largest = errorOf(std::ranges::max(early, {}, errorOf));
    const auto reaches = [&](double share) {
        return std::ranges::find_if(early,
                                    [&](auto& each) { return errorOf(each) >= largest * share; })
            ->t;
    };
    return {reaches(0.08), std::max(reaches(0.85), reaches(0.08) + 0.01)};
}

} // namespace

bool isBlocked(const Story& story, double t, const Vec3& heading) {
    const auto standing = story.dossier.server.during({t + 0.15, t + 0.4});
    const Vec3 position = story.at(t + 0.15).truth;
    return (!standing.empty() && std::ranges::all_of(standing, &Path::Step::driven)) ||
           wallAhead(story, t, position, direction(heading)) ||
           bodyAhead(story, t + 0.15, position, direction(heading));
}

// An obstacle takes away the part of a velocity that points into it, and leaves the rest. So the
// error grows in one direction, in which one side makes no headway at all.
std::optional<Verdict> collision(const Story& story, const Episode& episode) {
    if (episode.inherited || episode.wrong < (story.predicted() ? 0.15 : 0.3) ||
        episode.peak.excess < 2.5 * story.tolerance) {
        return std::nullopt;
    }
    const Interval growth = growthOf(story, episode);
    const Vec3 gained = story.at(growth.to).error() - story.at(growth.from).error();
    const Vec3 shown = story.shownVelocity(growth);
    const Vec3 truth = story.trueVelocity(growth);
    const bool clientHeld = std::abs(dot(shown, gained)) < std::abs(dot(truth, gained));
    const Vec3& held = clientHeld ? shown : truth;
    const Vec3& free = clientHeld ? truth : shown;
    const Vec3 into = direction(free - held);
    const double through = dot(free, into);
    const Vec3 before = story.trueVelocity({episode.when.from - 0.3, episode.when.from - 0.1});
    const bool walks =
        growth.seconds() > 0.12 && length(free) < 1.6 * std::max(story.speed, length(before));
    const bool stopped = through > story.speed / 8 && std::abs(dot(held, into)) < through * 0.3;
    const bool slides = length(held) > length(free) / 5;
    const bool ranInto = dot(before, into) > through / 2;
    // For a moment, any client may run on or wait for news. None slides of its own accord, none
    // waits for news of its own player, and none for news of one entity only.
    const bool deflected =
        clientHeld && (slides || story.predicted() || othersGoOn(story, growth)) &&
        distance(held, before) > through / 2 && episode.peak.excess > 3 * story.tolerance &&
        distance(free, before) < through / 2;
    const bool lasts = episode.wrong > (growth.seconds() > 0.25 ? 0.5 : 0.8);
    // One step that is missed, and never made up for, is a lost update.
    const bool oneStep = growth.seconds() < 0.3 && episode.when.seconds() > 2.5;
    if (!walks || oneStep || !stopped || !(deflected || lasts) || !(slides || ranInto)) {
        return std::nullopt;
    }
    if (clientHeld ? isAbandoned(story, episode, into)
                   : !slides && !isBlocked(story, episode.when.from, into)) {
        return std::nullopt;
    }
    const double largest = length(episode.peak.error());
    Verdict verdict = story.verdict(Cause::CollisionMismatch, episode.when, largest,
                                    std::min(episode.peak.t, episode.when.from + 0.6));
    verdict.lead = clientHeld ? "stops" : "lets";
    verdict.tail = fmt::format(
        clientHeld ? fmt::runtime(" at something that the server lets it pass, up to {} behind")
                   : fmt::runtime(" pass what stops it on the server, by up to {}"),
        roughly(largest));
    return verdict;
}

} // namespace seedscope::detect

#include "netdebug/diagnosis/detectors/motion.h"

// A client that is sent a route and walks it at its own pace is always on the server's path, but
// ever further along it or behind. Past a bend, the two do not even go the same way.
namespace seedscope::detect {
namespace {

constexpr int checks = 5;
constexpr double reach = 3;

/// The time nearest to `near` at which the server's entity passed that place.
std::optional<double> passing(const Story& story, const Vec3& place, double near) {
    std::optional<double> best;
    double least = story.tolerance * 1.5;
    for (const Path::Step& step : story.dossier.server.during({near - reach, near + reach})) {
        const double cost =
            distance(step.position, place) + std::abs(step.t - near) * story.tolerance / 2;
        if (cost < least) {
            least = cost;
            best = step.t;
        }
    }
    return best;
}

} // namespace

std::optional<Verdict> ownPace(const Story& story, const Episode& episode) {
    const Interval growth{episode.when.from, episode.peak.t};
    if (episode.inherited || growth.seconds() < 0.6 ||
        episode.peak.excess < 2.5 * story.tolerance) {
        return std::nullopt;
    }
    // The peak may lie after the first of the two has arrived.
    const double step = std::min(growth.seconds() * 0.8, 2.5) / checks;
    std::vector<double> paces;
    std::optional<double> last = passing(story, story.at(growth.from).shown, growth.from);
    for (int i = 1; i <= checks && last; ++i) {
        const auto now = passing(story, story.at(growth.from + i * step).shown, *last + step);
        paces.push_back(now ? (*now - *last) / step : 0);
        last = now;
    }
    const double pace = median(paces);
    const auto agrees = [&](double each) {
        return std::abs(each - pace) < std::abs(pace - 1) * 0.7;
    };
    if (!last || !Interval{0.4, 2.5}.holds(pace) || std::abs(pace - 1) < 0.08 ||
        std::ranges::count_if(paces, agrees) < checks - 1) {
        return std::nullopt;
    }
    Verdict verdict = speedVerdict(story, episode.when, pace, episode.peak.t);
    story.chartSpeeds(verdict);
    return verdict;
}

} // namespace seedscope::detect

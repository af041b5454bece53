#include "tests/family/family.h"

#include "tests/family/plot.h"
#include "tests/family/streams.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace seedscope::family {
namespace {

Repertoire tuningRepertoire() {
    Repertoire repertoire{.units = {{1e-7, 1e-6},
                                    {1e-5, 2e-3},
                                    {0.002, 0.01},
                                    {0.01, 0.1},
                                    {0.1, 2},
                                    {1, 1},
                                    {2, 8},
                                    {8, 128},
                                    {100, 1000},
                                    {1000, 10000},
                                    {65536, 65536},
                                    {5e5, 2e6}},
                          .tickRates = {8,  9,  10, 12, 14, 15, 16, 18,  20,  20,  22,  24, 25,
                                        28, 30, 30, 32, 33, 35, 36, 40,  45,  48,  50,  60, 60,
                                        62, 64, 66, 72, 75, 80, 90, 100, 120, 125, 128, 144},
                          .frameRates = {18, 20, 24, 25,  28,  30,  30,  35,  36, 40, 42,
                                         45, 48, 50, 55,  59,  60,  60,  60,  70, 72, 75,
                                         80, 85, 90, 100, 110, 120, 144, 165, 180}};
    repertoire.partials.assign(6, Partial::Never);
    repertoire.partials.insert(repertoire.partials.end(), {Partial::Changed, Partial::InTurns});
    for (const auto add :
         {addMotions, addGenreMotions, addTechniques, addLinks, addQuirks, addSpeedFaults,
          addPlaceFaults, addStoppingFaults, addForceFaults, addPresenceFaults, addLookFaults,
          addStallFaults, addLagFaults, addPeerFaults}) {
        add(repertoire);
    }
    return repertoire;
}

std::vector<Planting> waysOf(const Repertoire& repertoire, std::string_view cause) {
    std::vector<Planting> ways;
    std::ranges::copy_if(repertoire.plantings, std::back_inserter(ways),
                         [&](const Planting& each) { return each.cause == cause; });
    return ways;
}

/// Takes from each list in turn until both have been gone through, so that each makes up half.
template <class T>
std::vector<T> alternate(const std::vector<T>& first, const std::vector<T>& second) {
    std::vector<T> both;
    for (std::size_t index = 0; index < std::max(first.size(), second.size()); ++index) {
        both.push_back(first[index % first.size()]);
        both.push_back(second[index % second.size()]);
    }
    return both;
}

Repertoire heldOutRepertoire() {
    const Repertoire shared = tuningRepertoire();
    Repertoire own{.quirks = shared.quirks};
    for (const auto add : {addHeldOutStyles, addHeldOutEntityFaults, addHeldOutPeerFaults}) {
        add(own);
    }
    Repertoire both{.motions = alternate(own.motions, shared.motions),
                    .techniques = alternate(own.techniques, shared.techniques),
                    .links = alternate(own.links, shared.links),
                    .units = alternate(own.units, shared.units),
                    .tickRates = alternate(own.tickRates, shared.tickRates),
                    .frameRates = alternate(own.frameRates, shared.frameRates),
                    .partials = shared.partials,
                    .quirks = own.quirks};
    for (const std::string_view cause : causes) {
        std::ranges::copy(alternate(waysOf(own, cause), waysOf(shared, cause)),
                          std::back_inserter(both.plantings));
    }
    return both;
}

/// The causes take turns, and so do the ways to plant each.
std::vector<Planting> plantingsFor(const Repertoire& repertoire, Seed seed) {
    const auto planting = [&](std::uint64_t cause, std::uint64_t turn) {
        const std::vector<Planting> ways = waysOf(repertoire, causes[cause % causes.size()]);
        return ways[turn % ways.size()];
    };
    constexpr std::string_view faultCounts = "01120112011201120111";
    const std::string_view before = faultCounts.substr(0, seed % faultCounts.size());
    const char count = faultCounts[before.size()];
    const std::uint64_t number =
        seed / faultCounts.size() * std::ranges::count(faultCounts, count) +
        std::ranges::count(before, count);
    const std::uint64_t round = number / causes.size();
    if (count == '0') {
        return {};
    }
    if (count == '1') {
        return {planting(number, round)};
    }
    std::vector pair{planting(number, round),
                     planting(number + 1 + (round * 7 + 4) % (causes.size() - 1), round + 1)};
    std::ranges::stable_sort(pair, {}, &Planting::scope);
    return pair;
}

/// Two faults of a whole client would hide each other, and a transform hides any other.
bool needTwoClients(const std::vector<Planting>& plantings) {
    return plantings.size() == 2 && plantings[0].scope != Scope::Server &&
           (plantings[1].scope != Scope::Entity || plantings[0].cause == "transform");
}

std::optional<std::vector<Fault>> plant(Scene& scene, Random& random,
                                        const std::vector<Planting>& plantings) {
    std::vector<Fault> faults;
    std::vector<bool> taken(scene.actors.size());
    std::size_t index = random.below(scene.clients.size());
    for (const Planting& planting : plantings) {
        Client& client = scene.clients[index % scene.clients.size()];
        faults.push_back({.cause = std::string(planting.cause),
                          .peer = client.probe.name,
                          .way = std::string(planting.way)});
        Plot plot(scene, client, random, taken, faults.back());
        if (!planting.plant(plot)) {
            return std::nullopt;
        }
        connect(scene);
        index += needTwoClients(plantings) || random.chance(0.3) ? 1 : 0;
    }
    return faults;
}

Lag lagOf(const Scene& scene, const Client& client) {
    double backlog = 0;
    for (const Moment& moment : client.moments) {
        backlog += moment.backlog / client.moments.size();
    }
    const auto& error = client.probe.epochError;
    return {client.probe.name,
            client.steadyLag ? std::optional(client.lag() + backlog) : std::nullopt,
            scene.server.epochError && error && std::abs(*error) < 1};
}

std::string describe(const Scene& scene) {
    const Style& style = scene.style;
    std::string text =
        fmt::format("{}D, {} entities ({}) in {} space(s), {:.0f} s, body {:.3g}, {} decimals, "
                    "tick {} Hz, snapshots {:.0f} Hz{}",
                    style.axes == Axes::Flat ? 2 : 3, scene.actors.size(), scene.motions,
                    style.spaces, style.seconds, style.unit, style.decimals, style.tickRate,
                    1 / style.interval(), style.interest ? ", relevance" : "");
    for (const Client& client : scene.clients) {
        text += fmt::format("; {} {} at {} fps over {}", client.probe.name, client.technique.name,
                            client.fps, client.link.name);
    }
    return text;
}

} // namespace

Game makeGame(Part part, std::uint64_t seed) {
    const Repertoire repertoire = part == Part::Tuning ? tuningRepertoire() : heldOutRepertoire();
    const std::vector<Planting> plantings = plantingsFor(repertoire, seed);
    // A game in which the faults would not show is thrown away for another.
    for (int attempt = 0; attempt < 5000; ++attempt) {
        Random random(seed, part == Part::Tuning ? "tuning" : "held out", attempt);
        Scene scene = makeScene(random, repertoire, needTwoClients(plantings) ? 2 : 1);
        if (auto faults = plant(scene, random, plantings)) {
            Game game{record(scene), std::move(*faults), {}, describe(scene)};
            for (const Client& client : scene.clients) {
                game.lags.push_back(lagOf(scene, client));
            }
            return game;
        }
    }
    throw std::logic_error(fmt::format("No game shows the faults of seed {}.", seed));
}

} // namespace seedscope::family

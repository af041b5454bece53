#pragma once

#include "genlib/formats/source.h"
#include "netdebug/sandbox/client.h"
#include "netdebug/sandbox/link/conditioner.h"
#include "netdebug/sandbox/link/memory_link.h"
#include "netdebug/sandbox/server.h"
#include "tests/support/test.h"

#include <list>

namespace seedscope::sandbox {

/// A server and its bots in virtual time.
struct Match {
    static constexpr double stepSeconds = 0.002;

    struct Bot {
        Client client;
        int corrections = 0;
        std::map<Arrival, int> snapshots;
    };

    explicit Match(Seed seed = 1, ServerOptions options = {}) : options(options) { serve(seed); }

    void serve(Seed seed) {
        Recipe recipe = test::must(openSource("rooms"));
        recipe.seed = seed;
        server.reset();
        server.emplace(test::must(Server::create(recipe, options, network.listen(), now)));
    }

    Bot& join(Conditions conditions = {}, ClientOptions client = {}) {
        client.seed = ++joined;
        client.interpolationDelay = interpolationDelayFor(conditions.jitter);
        auto link = std::make_unique<Conditioner>(network.dial(), conditions, client.seed);
        return bots.emplace_back(Client(client, std::move(link)));
    }

    void run(double seconds, const std::function<void()>& afterTick = [] {}) {
        for (const double end = now + seconds; now < end && !QTest::currentTestFailed();) {
            now += stepSeconds;
            const bool ticked = server && server->update(now);
            for (Bot& bot : bots) {
                const ClientNews news = test::must(bot.client.update(now));
                bot.corrections += static_cast<int>(news.corrections.size());
                for (const Arrival arrival : news.snapshots) {
                    ++bot.snapshots[arrival];
                }
            }
            if (ticked) {
                afterTick();
            }
        }
    }

    [[nodiscard]] const Space& space(int index = 0) const { return *server->spaces()[index]; }

    ServerOptions options;
    MemoryNetwork network;
    std::optional<Server> server;
    std::list<Bot> bots;
    double now = 0;
    Seed joined = 0;
};

} // namespace seedscope::sandbox

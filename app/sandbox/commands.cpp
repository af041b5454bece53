#include "app/sandbox/commands.h"

#include "genlib/core/text.h"
#include "genlib/formats/source.h"
#include "netdebug/link/access.h"
#include "netdebug/sandbox/link/enet_link.h"
#include "netdebug/sandbox/report.h"
#include "netdebug/sdk/seedscope_probe.h"

#include <iostream>

namespace seedscope::sandbox {
namespace {

constexpr double botFrameRate = 60;
constexpr double patienceForServer = 5;

/// Returns the line that says where the probe listens, or none if it dials.
Result<std::string> startProbe(probe::Probe& probe, probe::Options options,
                               const CommonArguments& common) {
    const char* option = common.probeListens ? "--probe-listen" : "--probe-connect";
    SEEDSCOPE_TRY(access, Access::fromOptions(common.token));
    SEEDSCOPE_CHECK(within(option, access.permitsAddress(common.probe)));
    options.token = access.token;
    options.game = "Seedscope sandbox";
    options.up = "-y";
    const probe::Address address{common.probe.host, common.probe.port};
    const probe::Started started =
        common.probeListens ? probe.listen(options, address) : probe.dial(options, address);
    if (!started) {
        return badInput("{}: {}", option, started.error);
    }
    const PeerAddress taken{address.host, started.port};
    return common.probeListens ? fmt::format("probe {}\n", taken.text()) : "";
}

void tell(const std::string& name, const Client& client, const ClientNews& news) {
    if (news.left) {
        std::cerr << name << " lost the server, and keeps calling it\n";
    }
    if (news.joined) {
        std::cerr << name << " joined " << inQuotes(client.visit()->welcome.space) << '\n';
    }
}

} // namespace

Result<void> serve(const CommonArguments& common, const ServeArguments& arguments) {
    probe::Probe probe;
    SEEDSCOPE_TRY(recipe, openSource(arguments.source));
    recipe.seed = common.seed.value_or(recipe.seed);
    SEEDSCOPE_TRY(game, within("--port", listenOverEnet(common.game.host, common.game.port)));
    SEEDSCOPE_TRY(server,
                  Server::create(recipe, arguments.server, std::move(game.link), probe.time()));
    const probe::Options hello{
        .role = probe::Role::Server, .name = "server", .tickRate = arguments.server.tickRate};
    SEEDSCOPE_TRY(probeLine, startProbe(probe, hello, common));
    reportWorlds(probe, server);
    std::cout << "game " << PeerAddress{common.game.host, game.port}.text() << '\n'
              << probeLine << std::flush;

    double lastTick = probe.time();
    while (common.lifetime.continues(probe.time())) {
        if (const double now = probe.time(); server.update(now)) {
            reportTick(probe, server, {now - std::exchange(lastTick, now), probe.time() - now});
        }
    }
    return {};
}

Result<void> runBot(const CommonArguments& common, BotArguments arguments) {
    probe::Probe probe;
    const std::string server = fmt::format("the server at {}", common.game.text());
    const Seed seed = common.seed.value_or(parseSeed(arguments.name));
    arguments.client.seed = seed;
    arguments.client.interpolationDelay = interpolationDelayFor(arguments.conditions.jitter);
    SEEDSCOPE_TRY(link, within("--server", dialOverEnet(common.game.host, common.game.port)));
    Client client(arguments.client,
                  std::make_unique<Conditioner>(std::move(link), arguments.conditions, seed));
    const probe::Options hello{.name = arguments.name,
                               .interpDelay = arguments.client.interpolationDelay};
    SEEDSCOPE_TRY(probeLine, startProbe(probe, hello, common));
    std::cout << probeLine << std::flush;

    bool everJoined = false;
    double lastFrame = probe.time();
    while (common.lifetime.continues(probe.time()) &&
           (everJoined || probe.time() < patienceForServer)) {
        const double now = probe.time();
        SEEDSCOPE_TRY(news, within(server, client.update(now)));
        everJoined = everJoined || news.joined;
        tell(arguments.name, client, news);
        reportNews(probe, client, news, now);
        if (std::floor(now * botFrameRate) > std::floor(lastFrame * botFrameRate)) {
            reportView(probe, client, now, now - std::exchange(lastFrame, now));
        }
    }
    const double waited = std::min(patienceForServer, common.lifetime.seconds.value_or(HUGE_VAL));
    if (!everJoined && probe.time() >= waited) {
        return badInput("{} did not answer within {} s. Start one with 'seedscope-sandbox serve', "
                        "and pass the address that it prints after 'game' as --server",
                        server, waited);
    }
    return {};
}

} // namespace seedscope::sandbox

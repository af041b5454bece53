#pragma once

#include "genlib/core/assets.h"
#include "netdebug/sandbox/channel.h"
#include "netdebug/sandbox/clock_offset.h"
#include "netdebug/sandbox/game/level.h"
#include "netdebug/sandbox/game/pilot.h"
#include "netdebug/sandbox/prediction.h"
#include "netdebug/sandbox/snapshot_buffer.h"

namespace seedscope::sandbox {

/// Two ticks at the lowest rate, and enough more for a snapshot that the link holds back.
constexpr double interpolationDelayFor(double jitter) {
    return 2.0 / leastTickRate + jitter;
}

struct ClientOptions {
    std::string space;   ///< Empty for the server's first.
    std::string roomSet; ///< Empty for the bundled one that the server names.
    Seed seed = 1;
    /// How long a snapshot usually waits to be shown.
    double interpolationDelay = interpolationDelayFor(0);
};

enum class Arrival { Ok, Late, Lost };

/// What happened to a client during one update.
struct ClientNews {
    std::optional<std::string> left; ///< A space.
    bool joined = false;
    std::vector<Arrival> snapshots;
    std::vector<Correction> corrections;
};

/// A bot's game: it shows others a little in the past, between two snapshots, and its own player a
/// little in the future, where the commands now on their way will put it.
class Client {
public:
    /// One stay in a space. Its parts point into its level, so it stays where it was made.
    struct Visit {
        Visit(PeerId server, Welcome welcome, Level level, const ClientOptions& options);
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;

        PeerId server;
        Welcome welcome;
        Level level;
        Pilot pilot;
        ClockOffset downward; ///< From now to the server's time in a snapshot that arrives now.
        ClockOffset upward;   ///< From now to the server's time when an input sent now arrives.
        SnapshotBuffer snapshots;
        std::optional<Prediction> prediction;
        LossMeter loss;
        std::optional<double> roundTrip;
        double nextGreeting = 0;
    };

    Client(ClientOptions options, std::unique_ptr<Link> link)
        : options_(std::move(options)), channel_(std::move(link)) {}

    /// Fails if the server has no such space, or if its dungeon cannot be built here.
    Result<ClientNews> update(double now);

    /// What a screen would show. Empty until the clocks have settled.
    [[nodiscard]] std::vector<EntityState> view(double now) const;

    /// Null while it is in no space.
    [[nodiscard]] const Visit* visit() const { return visit_.get(); }
    [[nodiscard]] const Traffic& traffic() const { return channel_.traffic(); }

private:
    Result<void> handle(const LinkEvent& event, double now, ClientNews& news);
    Result<void> enter(PeerId server, Welcome welcome);
    void absorb(Snapshot snapshot, double now, ClientNews& news);
    void sendInput(double now);

    [[nodiscard]] bool playing() const;
    [[nodiscard]] double shownTick(double now) const;
    [[nodiscard]] double predictedTick(double now) const;

    ClientOptions options_;
    Channel channel_;
    std::unique_ptr<Visit> visit_;
};

} // namespace seedscope::sandbox

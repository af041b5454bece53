#pragma once

#include "netdebug/sandbox/channel.h"
#include "netdebug/sandbox/game/space.h"

namespace seedscope::sandbox {

struct ServerOptions {
    int spaces = 2;
    std::optional<int> monsters; ///< In each space. Otherwise as many as suit its size.
    int tickRate = 30;
};

/// Decides everything at a fixed tick, and tells each client what is in its space.
class Server {
public:
    /// The first space has the recipe's seed, and each further one the next. Tick 0 is at `now`.
    static Result<Server> create(const Recipe& recipe, const ServerOptions& options,
                                 std::unique_ptr<Link> link, double now);

    /// Reads what has come, and runs one tick if one is due. Returns whether it ran one.
    bool update(double now);

    [[nodiscard]] Tick tick() const { return tick_; }
    /// When the latest tick was due, which is the moment that its state stands for.
    [[nodiscard]] double tickTime() const {
        return start_ + static_cast<double>(tick_) / tickRate_;
    }
    [[nodiscard]] const std::vector<std::unique_ptr<Space>>& spaces() const { return spaces_; }
    [[nodiscard]] const Traffic& traffic() const { return channel_.traffic(); }

private:
    struct Session {
        Space* space = nullptr;
        EntityId player = 0;
        std::map<Tick, Command> commands; ///< For ticks to come.
        std::optional<Echo> echo;
        std::int64_t snapshots = 0;
    };

    Server(std::unique_ptr<Link> link, int tickRate, double start)
        : channel_(std::move(link)), tickRate_(tickRate), start_(start) {}

    void handle(const LinkEvent& event, double now);
    void admit(PeerId peer, const Join& join, double now);
    void queue(Session& session, const Input& input, double now) const;
    void runTick(double now);

    Channel channel_;
    int tickRate_;
    double start_;
    Tick tick_ = 0;
    std::vector<std::unique_ptr<Space>> spaces_;
    std::map<PeerId, Session> sessions_;
};

} // namespace seedscope::sandbox

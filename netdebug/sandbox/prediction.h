#pragma once

#include "genlib/core/layers.h"
#include "netdebug/sandbox/messages.h"

#include <deque>

namespace seedscope::sandbox {

struct Correction {
    Tick tick = 0; ///< Of the snapshot that showed the mistake.
    Point from;
    Point to;
};

/// A client's own player, run ahead of the server from the last state that the server confirmed.
class Prediction {
public:
    /// `tiles` must outlive it.
    Prediction(const GridLayer& tiles, int tickRate, Tick tick, const EntityState& player);

    [[nodiscard]] Tick confirmedTick() const { return confirmedTick_; }
    [[nodiscard]] Tick newestTick() const { return confirmedTick_ + std::ssize(steps_) - 1; }
    [[nodiscard]] const EntityState& newest() const { return steps_.back().player; }
    [[nodiscard]] Command newestCommand() const { return steps_.back().command; }

    void advance(Command command);

    /// Takes the server's word for one tick, and replays the later commands from there.
    std::optional<Correction> reconcile(Tick tick, const EntityState& player);

    /// The newest commands that the server has not yet run, at most `count`.
    [[nodiscard]] Input input(std::size_t count, double now) const;

    [[nodiscard]] EntityState at(double tick) const;

private:
    struct Step {
        Command command;
        EntityState player; ///< After the command.
    };

    const GridLayer* tiles_;
    int tickRate_;
    Tick confirmedTick_;
    std::deque<Step> steps_; ///< From the confirmed tick on.
};

} // namespace seedscope::sandbox

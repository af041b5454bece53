#include "netdebug/sandbox/prediction.h"

#include "netdebug/sandbox/game/movement.h"
#include "netdebug/sandbox/snapshot_buffer.h"

namespace seedscope::sandbox {

Prediction::Prediction(const GridLayer& tiles, int tickRate, Tick tick, const EntityState& player)
    : tiles_(&tiles), tickRate_(tickRate), confirmedTick_(tick), steps_{{{}, player}} {}

void Prediction::advance(Command command) {
    steps_.push_back({command, newest()});
    movePlayer(*tiles_, steps_.back().player, command, tickRate_);
}

std::optional<Correction> Prediction::reconcile(Tick tick, const EntityState& player) {
    if (tick <= confirmedTick_) {
        return std::nullopt;
    }
    // A client that stalled has predicted nothing for this tick, so it made no mistake.
    const bool predicted = tick <= newestTick();
    const Point before = newest().position;
    steps_.erase(steps_.begin(), steps_.begin() + (std::min(tick, newestTick()) - confirmedTick_));
    confirmedTick_ = tick;
    EntityState replayed = player;
    for (Step& step : steps_) {
        if (&step != &steps_.front()) {
            movePlayer(*tiles_, replayed, step.command, tickRate_);
        }
        step.player = replayed;
    }
    if (!predicted || replayed.position == before) {
        return std::nullopt;
    }
    return Correction{tick, before, replayed.position};
}

Input Prediction::input(std::size_t count, double now) const {
    const std::size_t first = steps_.size() - std::min(count, steps_.size() - 1);
    Input input{now, confirmedTick_ + static_cast<Tick>(first)};
    for (std::size_t i = first; i < steps_.size(); ++i) {
        input.commands.push_back(steps_[i].command);
    }
    return input;
}

EntityState Prediction::at(double tick) const {
    const double offset = std::max(0.0, tick - confirmedTick_);
    const auto index = static_cast<std::size_t>(offset);
    if (index + 1 >= steps_.size()) {
        return newest();
    }
    return blend(steps_[index].player, steps_[index + 1].player, offset - index);
}

} // namespace seedscope::sandbox

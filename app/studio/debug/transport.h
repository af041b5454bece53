#pragma once

#include "widgets/timeline/time_range.h"

#include <optional>

namespace seedscope {

class FrameStore;

/// The one cursor, in the server's `t`, and how it moves. It knows no widget and no clock.
class Transport {
public:
    enum class State { Live, Paused, Playing };

    static constexpr double slowest = 0.01;
    static constexpr double fastest = 100;

    /// Starts on another run: live if it grows, and else paused at its beginning.
    void startOver(TimeRange extent, bool grows);

    /// `extent.to` is the newest moment that can be shown.
    void setExtent(TimeRange extent, bool grows);

    /// Lets `seconds` pass. Play that catches up with a growing run goes live.
    void advance(double seconds);

    /// From the start of the loop or the run, if the cursor is at or outside its end.
    void play();
    void pause() { state_ = State::Paused; }
    void togglePlay() { state_ == State::Paused ? play() : pause(); }

    /// To the end, and with it from now on if the run grows.
    void goLive();

    /// Pauses there.
    void seek(double t);

    /// Pauses on the frame that many ticks from the cursor.
    void step(const FrameStore& frames, int ticks);

    /// As a multiple of real time.
    void setSpeed(double speed);
    void setLoop(std::optional<TimeRange> loop);

    [[nodiscard]] double cursor() const { return cursor_; }
    [[nodiscard]] State state() const { return state_; }
    [[nodiscard]] double speed() const { return speed_; }
    [[nodiscard]] std::optional<TimeRange> loop() const { return loop_; }
    [[nodiscard]] TimeRange extent() const { return extent_; }
    [[nodiscard]] bool grows() const { return grows_; }

private:
    TimeRange extent_;
    bool grows_ = true;
    State state_ = State::Live;
    double cursor_ = 0;
    double speed_ = 1;
    std::optional<TimeRange> loop_;
};

} // namespace seedscope

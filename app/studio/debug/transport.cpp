#include "app/studio/debug/transport.h"

#include "netdebug/trace/frame_store.h"

namespace seedscope {

void Transport::startOver(TimeRange extent, bool grows) {
    loop_.reset();
    cursor_ = extent.from;
    state_ = grows ? State::Live : State::Paused;
    setExtent(extent, grows);
}

void Transport::setExtent(TimeRange extent, bool grows) {
    extent_ = extent;
    grows_ = grows;
    cursor_ = state_ == State::Live ? extent.to : extent.nearest(cursor_);
    if (loop_ && loop_->cutTo(extent).length() <= 0) {
        loop_.reset();
    }
}

void Transport::advance(double seconds) {
    if (state_ != State::Playing) {
        return;
    }
    cursor_ += seconds * speed_;
    if (loop_) {
        const TimeRange range = loop_->cutTo(extent_);
        cursor_ = range.from + std::fmod(std::max(0.0, cursor_ - range.from), range.length());
    } else if (cursor_ >= extent_.to) {
        goLive();
    }
}

void Transport::play() {
    const TimeRange range = loop_.value_or(extent_).cutTo(extent_);
    if (cursor_ < range.from || (cursor_ >= range.to && (loop_ || !grows_))) {
        cursor_ = range.from;
    }
    state_ = State::Playing;
}

void Transport::goLive() {
    cursor_ = extent_.to;
    state_ = grows_ ? State::Live : State::Paused;
}

void Transport::seek(double t) {
    cursor_ = extent_.nearest(t);
    pause();
}

void Transport::step(const FrameStore& frames, int ticks) {
    const auto reached = static_cast<std::ptrdiff_t>(frames.countUntil(cursor_)) - 1;
    // From between two frames, the first step back is to the earlier one.
    const bool between = reached >= 0 && frames.timeOf(reached) < cursor_;
    const std::ptrdiff_t wanted = reached + ticks + (between && ticks < 0 ? 1 : 0);
    const auto last = static_cast<std::ptrdiff_t>(frames.size()) - 1;
    seek(frames.timeOf(std::clamp<std::ptrdiff_t>(wanted, 0, last)));
}

void Transport::setSpeed(double speed) {
    speed_ = std::clamp(speed, slowest, fastest);
}

void Transport::setLoop(std::optional<TimeRange> loop) {
    loop_ = loop && loop->cutTo(extent_).length() > 0 ? std::optional(loop->cutTo(extent_))
                                                      : std::nullopt;
}

} // namespace seedscope

#pragma once

#include "netdebug/trace/track.h"

namespace seedscope {

/// A line that was skipped.
struct Problem {
    std::int64_t line = 0;
    std::string cause;
};

/// One answered ping. `sent` and `answered` are Unix times on the listener's steady clock.
struct ClockReading {
    double sent = 0;
    double answered = 0;
    double t = 0; ///< What the peer's clock said in between.
};

/// One run of one process of a game, through all its reconnections.
struct Peer {
    static constexpr std::size_t mostSpaces = 1024;
    static constexpr std::size_t problemsKept = 20;

    PeerId id = 0;
    int seat = 0;      ///< The lowest number that was free among the peers of its role.
    std::string label; ///< Its name, with a number added if another peer has that name.
    protocol::Hello hello;
    bool connected = false;
    bool suspended = false;
    int restarts = 0;                ///< How many runs came before this one. They share a seat.
    std::optional<PeerId> successor; ///< The run that came after it.

    std::map<std::string, Track> tracks; ///< By space. The space with no name is "".
    std::string space;                   ///< Of its newest frame: where a client is now.
    std::deque<ClockReading> clock;      ///< The newest few, since it last connected.
    std::deque<ClockReading> readings;   ///< All that have not been dropped.

    /// The times of the frames that a budget has dropped, on the peer's clock. Usually empty.
    TimeSpan dropped;

    std::int64_t lines = 0;
    std::int64_t unknownLines = 0; ///< Of a type that means nothing here. A file does not tell.
    std::int64_t problemCount = 0;
    std::deque<Problem> problems; ///< The newest few.

    [[nodiscard]] bool isServer() const { return hello.role == protocol::Role::Server; }
    [[nodiscard]] const Track* track(const std::string& name) const;

    /// Null unless it has frames in that space.
    [[nodiscard]] const FrameStore* frames(const std::string& name) const;

    void note(protocol::Hello greeting);
    void note(Problem problem);
    void note(const ClockReading& reading);

    /// Follows where the peer is, and whether it is suspended.
    void note(const protocol::Timed& message);
    void noteFrame(const std::string& inSpace);
};

} // namespace seedscope

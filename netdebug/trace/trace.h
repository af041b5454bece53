#pragma once

#include "netdebug/protocol/stream_reader.h"
#include "netdebug/trace/track.h"

namespace seedscope {

using PeerId = int;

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

/// One process of a game, through all its reconnections.
struct Peer {
    static constexpr std::size_t mostSpaces = 1024;
    static constexpr std::size_t problemsKept = 20;

    PeerId id = 0;
    int seat = 0;      ///< The lowest number that was free among the peers of its role.
    std::string label; ///< Its name, with a number added if another peer has that name.
    protocol::Hello hello;
    bool connected = false;
    bool suspended = false;
    int restarts = 0;

    std::map<std::string, Track> tracks; ///< By space. The space with no name is "".
    std::string space;                   ///< Of its newest frame: where a client is now.
    std::deque<ClockReading> clock;      ///< The newest few.

    std::int64_t lines = 0;
    std::int64_t problemCount = 0;
    std::deque<Problem> problems; ///< The newest few.

    [[nodiscard]] bool isServer() const { return hello.role == protocol::Role::Server; }
    [[nodiscard]] const Track* track(const std::string& name) const;

    /// Null unless it has frames in that space.
    [[nodiscard]] const FrameStore* frames(const std::string& name) const;
};

/// What each peer said. The live view reads a trace while it grows.
class Trace {
public:
    static constexpr std::size_t mostPeers = 256;
    static constexpr std::size_t defaultBudget = std::size_t{256} << 20U;

    /// Past `budget` bytes of history, the largest track loses its oldest chunk: a peer that
    /// floods does not push out what the others said.
    explicit Trace(std::size_t budget = defaultBudget) : budget_(budget) {}

    /// What ties the lines of one connection or file to their peer.
    struct Stream {
        std::optional<PeerId> peer;
        bool justGreeted = false;
    };

    /// Takes the lines of a `StreamReader` in their order. Outside a greeted stream, lines are
    /// lost.
    void write(Stream& stream, protocol::Line line);
    void write(const Stream& stream, const ClockReading& reading);
    void close(Stream& stream);

    /// Removes a peer that has gone, with all that it said.
    void forget(PeerId id);

    [[nodiscard]] const std::map<PeerId, Peer>& peers() const { return peers_; }
    [[nodiscard]] const Peer* find(PeerId id) const;
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    /// Changes whenever anything else does.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    Peer& greet(protocol::Hello hello);
    Peer& addPeer(const protocol::Hello& hello);
    void restart(Peer& peer);
    void dropTracks(Peer& peer);
    Result<void> append(Stream& stream, protocol::Timed message, std::size_t bytes);
    void keepWithinBudget();

    std::map<PeerId, Peer> peers_;
    PeerId nextId_ = 1;
    std::size_t budget_;
    std::size_t bytes_ = 0;
    std::uint64_t revision_ = 0;
};

} // namespace seedscope

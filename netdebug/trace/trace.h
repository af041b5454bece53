#pragma once

#include "netdebug/trace/scribe.h"

namespace seedscope {

/// What each peer said. The live view reads a trace while it grows. Even reading may page history
/// in and out, so a trace belongs to one thread.
class Trace {
public:
    static constexpr std::size_t mostPeers = 256;
    static constexpr std::size_t defaultBudget = std::size_t{256} << 20U;

    /// With a shelf, `budget` is the size of the cache. With none, past that many bytes the largest
    /// peer loses its oldest passage: a peer that floods does not push out what the others said.
    explicit Trace(std::size_t budget = defaultBudget);

    /// What ties the lines of one connection or file to their peer.
    struct Stream {
        std::optional<PeerId> peer;
    };

    /// Takes the lines of a `StreamReader` in their order. Outside a greeted stream, lines are
    /// lost.
    void write(Stream& stream, protocol::Line line);
    void write(const Stream& stream, const ClockReading& reading);
    void close(Stream& stream);

    /// Ends every stream, and so takes the lines that were waiting for a later one.
    void closeAll();

    /// Removes a peer that has gone, with all that it said. A recording keeps it.
    void forget(PeerId id);

    [[nodiscard]] const std::map<PeerId, Peer>& peers() const { return peers_; }
    [[nodiscard]] const Peer* find(PeerId id) const;

    /// Of memory, the cache included.
    [[nodiscard]] std::size_t bytes() const { return bytes_ + pager_->cache.bytes(); }

    /// Changes whenever anything else does.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// Set once a part of the file has turned out to be damaged. That part reads as a break.
    [[nodiscard]] const std::optional<Error>& damage() const { return pager_->damage; }

    /// Catches up with what the recording's budget has dropped, as `write` does too.
    void refresh();

    /// For recorders and files, while the trace has no peers. A file has no scribe.
    void keepOn(std::shared_ptr<Shelf> shelf, std::shared_ptr<Scribe> scribe);
    Peer& recall(PeerId id);
    Track& trackOf(Peer& peer, const std::string& space);

private:
    /// What is needed to take a peer's next line.
    struct Intake {
        /// The first is a `hello` or a frame that only the next frame can explain.
        std::vector<protocol::Line> waiting;
        std::size_t waitingBytes = 0;
        protocol::Line greeting;
        std::optional<double> frameTime; ///< The latest in any space.
        double frameStep = 0;
        double messageTime = 0;
        int framesBehind = 0; ///< In a row.
        PassageId passage = 0;
        std::size_t passageBytes = 0;
        std::deque<PassageId> passages; ///< Only with no shelf.
    };

    void greet(Stream& stream, protocol::Line line);
    Peer& addPeer(const protocol::Hello& hello, Peer* predecessor);
    void restart(Stream& stream, protocol::Line greeting);
    void settle(Stream& stream, std::optional<double> nextTime);
    void admit(Stream& stream, protocol::Line line);
    void accept(Peer& peer, protocol::Line line);
    Result<void> append(Peer& peer, const protocol::Line& line, PassageId passage);
    PassageId passageFor(Peer& peer, std::size_t bytes);
    template <class Change>
    void changeTracks(Peer& peer, Change change);
    void drop(Peer& peer, PassageId through);
    void keepWithinBudget();

    std::shared_ptr<Pager> pager_;
    std::shared_ptr<Scribe> scribe_;
    std::map<PeerId, Peer> peers_;
    std::map<PeerId, Intake> intakes_;
    PeerId nextId_ = 1;
    PassageId lastPassage_ = 0;
    std::size_t budget_;
    std::size_t bytes_ = 0;
    std::uint64_t revision_ = 0;
};

} // namespace seedscope

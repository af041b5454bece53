#pragma once

#include "netdebug/capture/passage_builder.h"
#include "netdebug/capture/recorder.h"
#include "netdebug/capture/writer.h"

#include <condition_variable>
#include <thread>

namespace seedscope::capture {

/// What a recorder and its trace share. The trace's thread fills a passage for each peer; the
/// recording's own thread packs and commits them, the open ones again whenever they have grown.
class Recording : public Scribe {
public:
    /// Throws `Trouble`.
    explicit Recording(const RecorderOptions& options);
    ~Recording() override { stop(false); }

    void introduce(const Peer& peer, std::optional<PeerId> predecessor) override;
    PassageId passageFor(PeerId peer) override;
    void keep(PeerId peer, const protocol::Line& line) override;
    void keep(PeerId peer, const protocol::Line& line, const StoredFrame& before,
              const StoredFrame& after) override;
    void keep(PeerId peer, const Problem& problem) override;
    void keep(PeerId peer, const ClockReading& reading) override;
    void leave(PeerId peer) override;
    std::vector<Drop> takeDrops() override;

    /// A passage that the writer does not have whole yet, or null. For the trace's thread.
    std::shared_ptr<const Passage> unwritten(PassageId id);

    [[nodiscard]] Writer& writer() { return writer_; }
    RecorderStatus status();
    void setBudget(std::uint64_t bytes);
    void flush();

    /// `complete` says that nothing was cut short, so that an all-or-nothing file may appear.
    void stop(bool complete);

private:
    struct Sheet {
        PassageId id = 0;
        PeerId peer = 0;
        PassageBuilder builder;
        std::size_t packedEntries = 0;
        std::size_t packedBytes = 0;
    };
    using Lock = std::unique_lock<std::mutex>;

    template <class... Items>
    void add(PeerId peer, const Items&... items);
    [[nodiscard]] bool isFull(const Sheet& sheet) const;
    void seal(PeerId peer, Lock& lock);
    void run();
    void packSealed(Lock& lock);
    void packOpen(Lock& lock);
    void commit(Lock& lock, bool last);
    template <class Work>
    bool unlocked(Lock& lock, Work work);

    RecorderOptions options_;
    Writer writer_;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::map<PeerId, std::shared_ptr<Sheet>> open_;
    std::deque<std::shared_ptr<Sheet>> sealed_;
    std::vector<PeerRecord> newPeers_;
    std::vector<Drop> drops_;
    RecorderStatus status_;
    PassageId lastId_ = 0;
    bool unsaved_ = false;
    bool savesContent_ = false;
    bool stopping_ = false;
    bool complete_ = false;
    std::uint64_t flushesAsked_ = 0;
    std::uint64_t flushesDone_ = 0;
    std::thread thread_;
};

} // namespace seedscope::capture

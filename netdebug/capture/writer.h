#pragma once

#include "netdebug/capture/capture_file.h"
#include "netdebug/trace/scribe.h"

namespace seedscope::capture {

/// A file beside another, which either takes that one's place or is removed.
class Draft {
public:
    explicit Draft(const std::filesystem::path& target);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] const std::filesystem::path& target() const { return target_; }
    void publish();

private:
    std::filesystem::path target_;
    std::filesystem::path path_;
};

/// Writes a .seedcap. Every call may throw `Trouble`; all but `copyTo` belong to one thread.
class Writer {
public:
    struct Committed {
        std::uint64_t bytes = 0;
        std::vector<Scribe::Drop> drops;
        bool tooSmall = false; ///< The budget had no room even for the newest lines.
    };

    /// Starts a draft. An empty path gives a temporary file.
    explicit Writer(const std::filesystem::path& target);

    [[nodiscard]] const std::shared_ptr<CaptureFile>& file() const { return file_; }

    void add(PeerRecord peer) { newPeers_.push_back(std::move(peer)); }

    /// Takes the place of what was added under that id before. Gives its size once packed.
    std::size_t add(const Passage& passage, PassageId id, PeerId peer, bool sealed);

    [[nodiscard]] std::size_t unsavedBytes();

    /// Saves what was added, and drops the oldest chunks until the file is within the budget. If
    /// it throws, the file is as it was and a later call tries again.
    Committed commit(std::uint64_t budget);

    /// Puts the draft in the place of its target.
    void publish();

    void copyTo(const std::filesystem::path& target);

private:
    void save();
    bool dropOldest(Committed& done);
    void hold(PeerId peer, PassageId id, const Passage& passage);
    void removeUnusedBases();
    bool giveUpMore(Committed& done);
    std::uint64_t bytesInUse();

    std::optional<Draft> draft_;
    std::shared_ptr<CaptureFile> file_;
    std::map<PeerId, Packer> packers_;
    std::vector<PeerRecord> newPeers_;
    std::vector<PassageId> newlySealed_;
    std::int64_t turn_ = 0;
    std::mutex copying_;
};

} // namespace seedscope::capture

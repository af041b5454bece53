#pragma once

#include "netdebug/capture/codec/packer.h"
#include "netdebug/capture/database.h"

#include <mutex>
#include <set>

namespace seedscope::capture {

inline constexpr std::int32_t applicationId = 0x53454544; // "SEED"
inline constexpr int formatVersion = 1;

inline constexpr std::string_view chunkHasGone =
    "a chunk has gone since it was opened. If it is still being recorded, read a copy";

/// Runs work that may throw `Trouble`, and puts "cannot read FILE" or the like before the cause.
template <class Work>
Result<std::invoke_result_t<Work>> attempt(std::string_view verb, const std::filesystem::path& file,
                                           Work work) {
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Trouble& trouble) {
        return badInput("cannot {} {}: {}", verb, file.empty() ? "a temporary file" : file.string(),
                        trouble.what());
    }
}

struct PeerRecord {
    PeerId id = 0;
    std::string label;
    int seat = 0;
    std::optional<PeerId> predecessor;
    TimeSpan dropped;
    std::int64_t droppedLines = 0;
    std::int64_t droppedProblems = 0;
    std::vector<std::string> held;   ///< The lines of dropped passages that still hold.
    std::vector<PassageId> passages; ///< Oldest first.
};

/// Enough of a passage to tell whether it bears on a moment, without reading it.
struct Gist {
    PassageId id = 0;
    TimeSpan span; ///< Of its frames and events.
    bool hasHello = false;
    std::vector<Passage::Space> spaces;
};

/// Which parts of a passage to unpack besides its outline.
struct Wanted {
    bool events = false;
    bool rows = false;
};

/// Reads a .seedcap. Any thread may call it, and every call may throw `Trouble`.
class CaptureFile {
public:
    /// Refuses a file that is foreign, newer or cut short.
    static std::shared_ptr<CaptureFile> open(const std::filesystem::path& file);

    CaptureFile(std::filesystem::path name, Database database)
        : name_(std::move(name)), database_(std::move(database)) {}

    [[nodiscard]] const std::filesystem::path& name() const { return name_; }

    std::vector<PeerRecord> peers();

    /// The lines of dropped passages that still hold, as they were sent.
    std::vector<std::string> held(PeerId peer);

    /// Nothing if there is no such chunk, or not any more.
    std::optional<Passage> read(PassageId id, Wanted wanted);

    /// For a chunk that has to be there.
    Passage readWhole(PassageId id, Wanted wanted);

    /// For the tables that stand beside the streams.
    auto withDatabase(const auto& work) {
        const std::lock_guard lock(mutex_);
        return work(database_);
    }

    /// Notes the gist of a passage that has been written, or read on opening. Gives its span.
    TimeSpan remember(PeerId peer, PassageId id, const Passage& passage);

    /// Oldest first.
    std::vector<std::shared_ptr<const Gist>> gists(PeerId peer);

private:
    friend class Writer;

    std::vector<PeerRecord> peerRows();
    std::optional<Packed> fetch(PassageId id, std::span<const Part> parts);
    std::string unpack(const Packed& packed, Part part);

    std::filesystem::path name_;
    std::recursive_mutex mutex_;
    Database database_;
    std::map<PassageId, Packed> unsaved_; ///< Until a commit has succeeded.
    std::map<PeerId, std::map<PassageId, std::shared_ptr<const Gist>>> gists_;
    PageCache bases_{std::size_t{16} << 20U};
};

} // namespace seedscope::capture

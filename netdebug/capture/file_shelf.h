#pragma once

#include "netdebug/capture/capture_file.h"

namespace seedscope::capture {

/// Gives a trace its history from a file.
class FileShelf : public Shelf {
public:
    /// Gives a passage that has not reached the file yet, or null.
    using Unwritten = std::function<std::shared_ptr<const Passage>(PassageId)>;

    explicit FileShelf(std::shared_ptr<CaptureFile> file, Unwritten unwritten = {})
        : file_(std::move(file)), unwritten_(std::move(unwritten)) {}

    Result<Chunk> frames(PassageId id, const std::string& space, std::size_t skip,
                         std::size_t count) override;
    Result<Events> events(PeerId peer, PassageId id, const std::string& space) override;

private:
    template <class Read>
    Result<std::invoke_result_t<Read, const Passage&>> with(PassageId id, Wanted wanted, Read read);

    std::shared_ptr<CaptureFile> file_;
    Unwritten unwritten_;
    /// One passage may hold several pages, and several spaces.
    PageCache passages_{std::size_t{64} << 20U};
};

} // namespace seedscope::capture

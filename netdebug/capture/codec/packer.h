#pragma once

#include "netdebug/capture/codec/passage_codec.h"

namespace seedscope::capture {

/// A passage as the file holds it.
struct Packed {
    PassageId id = 0;
    PeerId peer = 0;
    /// The chunk whose parts these may refer to, which has no base itself. 0 if there is none.
    PassageId base = 0;
    bool sealed = false; ///< No more lines will be added.
    Parts<std::string> parts;

    [[nodiscard]] std::size_t bytes() const;
};

/// Packs the passages of one peer. Every passage starts from full state, which would outweigh all
/// else in a quiet game. So they are compressed against an earlier one, their base, and a new base
/// is taken once the old one has wasted as much as a new one costs.
class Packer {
public:
    /// A passage that is not sealed may be packed again, and is no base.
    Packed pack(const Passage& passage, PassageId id, PeerId peer, bool sealed);

    [[nodiscard]] PassageId base() const { return baseId_; }

private:
    void review(const Passage& passage, Parts<Output>& raw, Packed& packed);

    PassageId baseId_ = 0;
    Parts<Output> base_;
    Parts<Output> previous_;
    TextStyle style_ = TextStyle::Columns;
    bool baseHelps_ = true;
    int sinceReview_ = 0;
    int reviewEvery_ = 1;
    std::size_t lastBytes_ = 0;
    std::size_t waste_ = 0;
};

} // namespace seedscope::capture

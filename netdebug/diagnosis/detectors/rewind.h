#pragma once

#include "netdebug/diagnosis/align/aligner.h"
#include "netdebug/diagnosis/verdict.h"

namespace seedscope {

struct HitReview;

namespace detect {

/// Sets each hit that a client claims beside the server's verdict.
class Hits {
public:
    void claim(const Pairing& pair, const Aligner& aligner, double t, const protocol::Hit& hit,
               std::vector<HitReview>& reviews);
    void judge(const Pairing& pair, const Aligner& aligner, double t, const protocol::Hit& hit,
               std::vector<HitReview>& reviews);

    [[nodiscard]] std::optional<Verdict> rewindError(const Pairing& pair, const Aligner& aligner,
                                                     std::span<const HitReview> reviews) const;

private:
    /// Beside each review, since what the attacker saw is known better once the lag has settled.
    struct Claim {
        double t = 0;
        TraitsPointer target;
    };

    std::vector<Claim> claims_;
};

} // namespace detect
} // namespace seedscope

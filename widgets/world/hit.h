#pragma once

#include "widgets/world/ink.h"
#include "widgets/world/scene.h"

namespace seedscope {

/// A hit, with the client that claimed it.
struct ClaimedHit {
    HitReview review;
    QString client;
    PeerLook look;
    bool hasDepth = false;
    /// False where only motion places the client's clock: then when it made the claim is unknown.
    bool clocked = true;

    /// "Accepted", "Rejected" or "No verdict".
    [[nodiscard]] QString verdict() const;
    [[nodiscard]] QString verdictSign() const;
    [[nodiscard]] QColor verdictColour() const;

    /// From where the attacker saw the target to where the server judged it.
    [[nodiscard]] std::optional<double> apart() const;

    /// Seconds by which the moment that the server judged is later than the one that was seen.
    [[nodiscard]] std::optional<double> late() const;

    /// Projected, around the target and a nearby attacker. Nothing if no position is known.
    [[nodiscard]] std::optional<Rect> area(const Projection& project) const;
};

/// Of every client that has been in the space, with that server or else the newest, in the order
/// of their times.
std::vector<ClaimedHit> hitsIn(const Trace& trace, const Monitor& monitor, const std::string& space,
                               std::optional<PeerId> server = {});

/// What the attacker saw, what the server judged, and the verdict.
void paintHit(Ink& ink, const ClaimedHit& hit);

} // namespace seedscope

#pragma once

#include "widgets/world/saved_view.h"

// Pictures of a game's world for captures, which nobody frames by hand.
namespace seedscope {

/// Where the lag is itself the fault, taking it out would hide the evidence.
TimeView viewFor(Cause cause);

/// What a picture is to show.
struct Subject {
    PeerId leader = 0;
    std::string space;
    double t = 0;
    std::optional<Vec3> place;
    const Finding* finding = nullptr;
    PeerId peer = 0; ///< With no place or finding, its own player is meant.
};

/// Frames and pins the subject, or else shows all entities.
SavedView viewOf(const Subject& subject, const Trace& trace, const Monitor& monitor);

/// As a PNG. Any thread may call it, in a `QGuiApplication`, which has the fonts.
std::string drawView(const Trace& trace, const CapturedView& view);

} // namespace seedscope

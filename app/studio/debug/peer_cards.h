#pragma once

#include "widgets/timeline/placed_peer.h"
#include "widgets/world/peer_look.h"

#include <QStringList>

#include <functional>
#include <optional>

namespace seedscope {

class DebugSession;

/// The moment that is shown.
struct Cursor {
    Stage stage;
    double t = 0;
};

/// What the peer list says of a peer, or of an address at which there is none yet.
struct PeerCard {
    QString id;
    std::optional<PeerLook> look;
    QString title;
    QString state;
    QString lag;
    QString details;
    QString problems;
    QString tip;
    QString closeTip;
    std::function<void()> close; ///< Empty if it cannot be closed.
};

/// Servers, then clients, then addresses.
std::vector<PeerCard> cardsOf(DebugSession& session, const Cursor& cursor);

} // namespace seedscope

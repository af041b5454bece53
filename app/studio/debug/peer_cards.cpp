#include "app/studio/debug/peer_cards.h"

#include "app/studio/debug/session.h"
#include "widgets/chrome/controls.h"
#include "widgets/timeline/time_range.h"
#include "widgets/world/scene.h"

#include <QHostAddress>

namespace seedscope {

using protocol::Mode;

namespace {

constexpr std::size_t problemsShown = 2;

QString tr(const char* text) {
    return QObject::tr(text);
}

QString lagOf(const Alignment& alignment) {
    if (alignment.clock.basis == ClockBasis::Motion) {
        return tr("Lag unknown");
    }
    QStringList parts;
    if (const auto lag = alignment.lag(Mode::Interpolated)) {
        parts << tr("Lag %1").arg(durationText(*lag));
    }
    if (const auto lag = alignment.lag(Mode::Predicted)) {
        parts << (*lag < 0 ? tr("predicts %1 ahead") : tr("predicts %1 behind"))
                     .arg(durationText(std::abs(*lag)));
    }
    return parts.empty() ? tr("No lag fitted") : parts.join(", ");
}

QString basisOf(const Alignment& alignment, const Peer& server, const Peer& client) {
    if (alignment.clock.basis == ClockBasis::Motion) {
        return offsetBetween(server, client) ? tr("Aligned by motion: the epochs cannot be right")
                                             : tr("Aligned by motion: send epoch, or answer pings");
    }
    int entities = 0;
    for (const auto& fit : alignment.fits) {
        entities += fit ? fit->entities : 0;
    }
    if (entities == 0) {
        return tr("Nothing has moved as it did on the server");
    }
    return (alignment.clock.basis == ClockBasis::Ping ? tr("Fitted to %1 · clocks by ping")
                                                      : tr("Fitted to %1 · clocks by epoch alone"))
        .arg(counted(entities, "entity", "entities"));
}

/// At the cursor for a client of its space, and else as the client is now.
void describeLag(const DebugSession& session, const Peer& client, const Cursor& cursor,
                 PeerCard& card) {
    const Comparison* here =
        session.monitor().comparison(client.id, cursor.stage.space, cursor.stage.server);
    const Comparison* comparison = here != nullptr ? here : session.monitor().comparison(client.id);
    const Peer* server = comparison != nullptr ? session.trace().find(comparison->server) : nullptr;
    if (client.frames(client.space) == nullptr) {
        card.details += tr("\nNo frame yet");
    } else if (server == nullptr) {
        card.details += tr("\nNo server of its space to compare with");
    } else if (const auto alignment =
                   here != nullptr ? here->alignmentAt(cursor.t) : comparison->alignment) {
        card.lag = lagOf(*alignment);
        card.details += '\n' + basisOf(*alignment, *server, client);
    } else {
        card.details += tr("\nWaiting for motion to align the clocks");
    }
}

QString roleOf(const Peer& peer) {
    QStringList parts{peer.isServer() ? tr("Server") : tr("Client")};
    const auto spaces = std::ranges::count_if(
        peer.tracks, [](const auto& track) { return !track.second.frames().empty(); });
    if (peer.isServer() && spaces > 1) {
        parts << counted(spaces, "space", "spaces");
    } else if (!peer.space.empty()) {
        parts << shortText(peer.space);
    }
    if (peer.hello.tickRate && peer.isServer()) {
        parts << roughText(*peer.hello.tickRate) + " Hz";
    }
    if (peer.restarts > 0) {
        parts << counted(peer.restarts, "restart", "restarts");
    }
    return parts.join(" · ");
}

void describeProblems(const Peer& peer, PeerCard& card) {
    QStringList lines;
    for (const Problem& problem : peer.problems) {
        lines << tr("Line %1: %2").arg(problem.line).arg(QString::fromStdString(problem.cause));
    }
    if (!lines.empty()) {
        card.problems = counted(peer.problemCount, "line skipped", "lines skipped") + '\n' +
                        lines.last(std::min<qsizetype>(lines.size(), problemsShown)).join('\n');
        card.tip += '\n' + lines.join('\n');
    }
}

PeerCard cardOf(DebugSession& session, const Peer& peer, const Cursor& cursor) {
    std::optional<PeerAddress> dialled;
    for (const auto& [address, attachment] : session.hub().attachments()) {
        dialled = attachment.peer == peer.id ? address : dialled;
    }
    PeerCard card{"peer." + QString::fromStdString(peer.label), PeerLook::of(peer),
                  shortText(peer.label)};
    if (peer.connected) {
        card.state = tr(peer.suspended ? "paused" : session.isSilent(peer.id) ? "silent" : "live");
    } else if (session.grows()) {
        card.state = dialled ? tr("gone, dialling") : tr("gone");
    }
    card.details = roleOf(peer);
    card.tip = QString::fromStdString(
                   fmt::format("{} {} {}", peer.label, peer.hello.game, peer.hello.build))
                   .simplified();
    if (dialled) {
        card.tip += tr("\nAttached at %1").arg(QString::fromStdString(dialled->text()));
    }
    if (!peer.isServer()) {
        describeLag(session, peer, cursor, card);
    }
    describeProblems(peer, card);
    if (session.grows() && (dialled || !peer.connected)) {
        card.closeTip = dialled ? tr("Detach and forget") : tr("Forget");
        card.close = [&session, id = peer.id] { session.dismiss(id); };
    }
    return card;
}

PeerCard cardOf(DebugSession& session, const PeerAddress& address, const Attachment& attachment) {
    const QString text = QString::fromStdString(address.text());
    return {.id = "attachment." + text,
            .title = text,
            .state = attachment.connected ? tr("connected") : tr("dialling"),
            .details =
                attachment.connected ? tr("Waiting for its hello") : tr("Trying twice a second"),
            .problems = QString::fromStdString(attachment.trouble),
            .closeTip = tr("Detach"),
            .close = [&session, address] { session.detach(address); }};
}

PeerCard listenerCard(DebugSession& session, const PeerAddress& address) {
    const bool local = QHostAddress(QString::fromStdString(address.host)).isLoopback();
    const PeerHub& hub = session.hub();
    QStringList details{local ? tr("Open to games on this computer")
                              : tr("Open to whoever can reach this address")};
    if (!hub.access().token.empty()) {
        details.front() += tr(", with the token");
    }
    if (const auto& web = hub.webListening()) {
        details << tr("WebSocket: ws://%1").arg(QString::fromStdString(web->text()));
    }
    const std::string problems = hub.webTrouble() + '\n' + hub.lastRefusal();
    return {.id = "listener",
            .title = QString::fromStdString(address.text()),
            .state = tr("listening"),
            .details = details.join('\n'),
            .problems = QString::fromStdString(problems).trimmed(),
            .closeTip = tr("Stop listening"),
            .close = [&session] { session.stopListening(); }};
}

} // namespace

std::vector<PeerCard> cardsOf(DebugSession& session, const Cursor& cursor) {
    const std::vector<const Peer*> peers = peersBySeat(session.trace());
    std::vector<PeerCard> cards;
    cards.reserve(peers.size());
    for (const Peer* peer : peers) {
        cards.push_back(cardOf(session, *peer, cursor));
    }
    for (const auto& [address, attachment] : session.hub().attachments()) {
        if (!attachment.peer || session.trace().find(*attachment.peer) == nullptr) {
            cards.push_back(cardOf(session, address, attachment));
        }
    }
    if (const auto& address = session.hub().listening()) {
        cards.push_back(listenerCard(session, *address));
    }
    return cards;
}

} // namespace seedscope

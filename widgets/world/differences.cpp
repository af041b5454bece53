#include "widgets/world/differences.h"

#include <QObject>

#include <numbers>

namespace seedscope {
namespace {

/// A healthy client holds a velocity or rotation from one snapshot to the next, so one that is a
/// little off does not single its entity out.
constexpr double wideSlack = 0.5;
/// A number that passed through a 32-bit float on one side keeps about seven digits.
constexpr double floatShare = 1e-6;

bool apart(const Vec3& a, const Vec3& b, double share) {
    return distance(a, b) > share * std::max(distance(a, {}), distance(b, {}));
}

} // namespace

Standing standingOf(const PeerSightings& peer, const Sighting* own, const Sighting* onServer) {
    if (own != nullptr) {
        return peer.isGhost(*own) ? Standing::Ghost : Standing::Has;
    }
    if (!peer.hasFrames()) {
        return Standing::Unknown;
    }
    if (!peer.compared || onServer == nullptr) {
        return Standing::Absent;
    }
    return peer.shouldHave(onServer->key()) ? Standing::Missing : Standing::Withheld;
}

QString nameOf(Standing standing) {
    const QString names[] = {QObject::tr("yes"),     QObject::tr("ghost"),
                             QObject::tr("missing"), QObject::tr("not relevant"),
                             QObject::tr("no"),      QObject::tr("no frame")};
    return names[static_cast<int>(standing)];
}

QString errorText(double error, double tolerance) {
    if (tolerance <= 0) {
        return roughText(error);
    }
    const double decimals = std::clamp(1 - std::floor(std::log10(tolerance)), 0.0, 9.0);
    return QString::number(error, 'f', static_cast<int>(decimals));
}

bool velocitiesDiffer(const Sighting& server, const Sighting& client, double slack) {
    return server.velocity && client.velocity && apart(*server.velocity, *client.velocity, slack);
}

bool rotationsDiffer(const Sighting& server, const Sighting& client, double slack) {
    return server.rotation && client.rotation &&
           std::abs(std::remainder(*server.rotation - *client.rotation, 2 * std::numbers::pi)) >
               slack;
}

bool kindsDiffer(const Sighting& server, const Sighting& client) {
    const std::string& kind = server.traits->kind;
    return !kind.empty() && !client.traits->kind.empty() && kind != client.traits->kind;
}

bool shapesDiffer(const std::vector<protocol::Shape>& server,
                  const std::vector<protocol::Shape>& client) {
    const auto same = [](const protocol::Shape& a, const protocol::Shape& b) {
        return a.form == b.form && a.purpose == b.purpose && !apart(a.size, b.size, floatShare) &&
               !apart(a.offset, b.offset, floatShare);
    };
    return !server.empty() && !client.empty() && !std::ranges::is_permutation(server, client, same);
}

bool propDiffers(const Sighting& server, const Sighting& client, const std::string& name) {
    const auto truth = server.traits->props.find(name);
    const auto shown = client.traits->props.find(name);
    if (truth == server.traits->props.end() || shown == client.traits->props.end() ||
        truth->second == shown->second) {
        return false;
    }
    // One engine writes 30 where another writes 30.0.
    bool firstIsNumber = false;
    bool secondIsNumber = false;
    const double first = QByteArrayView(truth->second).toDouble(&firstIsNumber);
    const double second = QByteArrayView(shown->second).toDouble(&secondIsNumber);
    return !firstIsNumber || !secondIsNumber || first != second;
}

Difference differenceOf(const PeerSightings& peer, const Sighting* own, const Sighting* onServer,
                        double tolerance) {
    const Standing standing = standingOf(peer, own, onServer);
    if (standing == Standing::Ghost || standing == Standing::Missing) {
        return standing == Standing::Ghost ? Difference::Ghost : Difference::Missing;
    }
    if (!peer.compared || own == nullptr || onServer == nullptr) {
        return Difference::None;
    }
    const auto differs = [&](const auto& prop) { return propDiffers(*onServer, *own, prop.first); };
    if (own->error() > tolerance) {
        return Difference::Position;
    }
    if (kindsDiffer(*onServer, *own)) {
        return Difference::Kind;
    }
    if (shapesDiffer(onServer->traits->shapes, own->traits->shapes)) {
        return Difference::Shape;
    }
    if (std::ranges::any_of(onServer->traits->props, differs)) {
        return Difference::Props;
    }
    if (velocitiesDiffer(*onServer, *own, wideSlack)) {
        return Difference::Velocity;
    }
    return rotationsDiffer(*onServer, *own, wideSlack) ? Difference::Rotation : Difference::None;
}

QString nameOf(Difference difference) {
    const QString names[] = {{},
                             QObject::tr("rotation"),
                             QObject::tr("velocity"),
                             QObject::tr("props"),
                             QObject::tr("shape"),
                             QObject::tr("kind"),
                             QObject::tr("position"),
                             QObject::tr("missing"),
                             QObject::tr("ghost")};
    return names[static_cast<int>(difference)];
}

QString hiddenDifference(const Scene& scene, EntityKey key) {
    const Sighting* onServer = scene.onServer(key);
    for (const PeerSightings& peer : scene.peers) {
        const Sighting* own = peer.find(key);
        const Standing standing = standingOf(peer, own, onServer);
        if (standing == Standing::Ghost || standing == Standing::Missing) {
            return QObject::tr("%1 on %2").arg(nameOf(standing), peer.label);
        }
        if (own == nullptr || onServer == nullptr) {
            continue;
        }
        for (const auto& [name, value] : onServer->traits->props) {
            if (propDiffers(*onServer, *own, name)) {
                return QObject::tr("%1: server %2, %3 %4")
                    .arg(shortText(name), shortText(value), peer.label,
                         shortText(own->traits->props.at(name)));
            }
        }
    }
    return {};
}

} // namespace seedscope

#include "widgets/world/scene_facts.h"

#include <QObject>

namespace seedscope {
namespace {

constexpr int mostProps = 8;
constexpr std::size_t mostPeers = 9;

QString textOf(const Vec3& vector, bool hasDepth) {
    const auto number = [](double axis) {
        return QString::number(axis, std::abs(axis) < 1 ? 'g' : 'f', std::abs(axis) < 1000 ? 2 : 1);
    };
    const QString flat = number(vector.x) + ", " + number(vector.y);
    return hasDepth ? flat + ", " + number(vector.z) : flat;
}

QString whereOn(const PeerSightings& peer, const Sighting* entity, bool hasDepth) {
    if (entity == nullptr) {
        return peer.look.isServer ? QObject::tr("does not have it")
                                  : QObject::tr("does not show it");
    }
    QString text = textOf(entity->position, hasDepth);
    if (entity->truth) {
        text +=
            QObject::tr(" · off by %1").arg(roughText(distance(*entity->truth, entity->position)));
    }
    if (!peer.look.isServer && entity->traits->mode == protocol::Mode::Predicted) {
        text += QObject::tr(" · predicted");
    }
    return text;
}

void addDetails(const Sighting& entity, const Projection& project, std::vector<Fact>& facts) {
    if (entity.velocity) {
        facts.push_back({QObject::tr("Velocity"), textOf(*entity.velocity, project.hasDepth)});
    }
    if (entity.rotation) {
        facts.push_back({QObject::tr("Rotation"), roughText(*entity.rotation) + " rad"});
    }
    QStringList shapes;
    for (const protocol::Shape& shape : entity.traits->shapes) {
        const Point size = project.extent(shape.size);
        shapes << (shape.form == protocol::Shape::Form::Box
                       ? roughText(size.x) + " × " + roughText(size.y)
                       : QObject::tr("radius %1").arg(roughText(size.x / 2)));
    }
    if (!shapes.empty()) {
        facts.push_back({QObject::tr("Shapes"), shapes.join(", ")});
    }
    int shown = 0;
    for (const auto& [name, value] : entity.traits->props) {
        if (shown++ < mostProps) {
            facts.push_back({shortText(name), shortText(value)});
        }
    }
}

} // namespace

QString titleOf(const Traits& traits) {
    const std::string id = traits.id.text();
    return shortText(id.starts_with(traits.kind) ? id : traits.kind + ' ' + id);
}

std::optional<EntityKey> entityAt(const Scene& scene, const Projection& project, Point place,
                                  double reach) {
    std::optional<std::pair<double, EntityKey>> nearest;
    for (const PeerSightings& peer : scene.peers) {
        for (const Sighting& entity : peer.entities) {
            const Point away = place - project(entity.position);
            const auto covers = [&](const protocol::Shape& shape) {
                const Point from = away - project(shape.offset);
                const Point size = project.extent(shape.size);
                return std::abs(from.x) < size.x / 2 && std::abs(from.y) < size.y / 2;
            };
            const std::pair candidate{dot(away, away), entity.traits->id.key};
            if ((!nearest || candidate < *nearest) &&
                (candidate.first <= reach * reach ||
                 std::ranges::any_of(entity.traits->shapes, covers))) {
                nearest = candidate;
            }
        }
    }
    return nearest ? std::optional(nearest->second) : std::nullopt;
}

std::vector<Fact> factsAbout(const Scene& scene, EntityKey key) {
    const Sighting* first = scene.find(key);
    if (first == nullptr) {
        return {};
    }
    std::vector<Fact> facts{{QObject::tr("Entity"), titleOf(*first->traits)}};
    for (const PeerSightings& peer : scene.peers) {
        if (facts.size() <= mostPeers) {
            facts.push_back({peer.label, whereOn(peer, peer.find(key), scene.projection.hasDepth)});
        }
    }
    addDetails(*first, scene.projection, facts);
    return facts;
}

} // namespace seedscope

#include "widgets/inspect/fields.h"

#include "widgets/world/differences.h"

#include <QObject>

namespace seedscope {
namespace {

using protocol::Shape;
using Value = FieldRow::Value;

QString vectorText(const Vec3& vector, bool hasDepth) {
    const QString flat = exactText(vector.x) + ", " + exactText(vector.y);
    return hasDepth ? flat + ", " + exactText(vector.z) : flat;
}

/// Whether this axis has a real part in the difference between two vectors.
bool carries(double Vec3::* axis, const Vec3& a, const Vec3& b) {
    return std::abs(a.*axis - b.*axis) > distance(a, b) / 4;
}

class FieldLister {
public:
    FieldLister(const Scene& scene, EntityKey key)
        : scene_(scene), key_(key), depth_(scene.projection.hasDepth), truth_(scene.onServer(key)) {
        addStanding();
        addMotion();
        addTraits();
        addCorrection();
        addFrame();
    }

    std::vector<FieldRow> take() { return std::move(rows_); }

private:
    /// `valueOf(peer, own)` gets null for a peer that lacks the entity.
    void addForPeers(const QString& name,
                     const std::function<Value(const PeerSightings&, const Sighting*)>& valueOf) {
        FieldRow row{name};
        for (const PeerSightings& peer : scene_.peers) {
            row.values.push_back(valueOf(peer, peer.find(key_)));
        }
        if (!std::ranges::all_of(row.values, &QString::isEmpty, &Value::text)) {
            rows_.push_back(std::move(row));
        }
    }

    /// `valueOf(own, truth)` gets the peer's own entity twice where there is nothing to compare.
    void add(const QString& name,
             const std::function<Value(const Sighting&, const Sighting&)>& valueOf) {
        addForPeers(name, [&](const PeerSightings& peer, const Sighting* own) {
            return own == nullptr
                       ? Value{}
                       : valueOf(*own, peer.compared && truth_ != nullptr ? *truth_ : *own);
        });
    }

    void addStanding() {
        addForPeers(QObject::tr("Has it"), [&](const PeerSightings& peer, const Sighting* own) {
            const Standing standing = standingOf(peer, own, truth_);
            return Value{nameOf(standing),
                         standing == Standing::Ghost || standing == Standing::Missing};
        });
        addForPeers(QObject::tr("Relevant"), [&](const PeerSightings& peer, const Sighting* own) {
            if (!peer.relevant) {
                return Value{};
            }
            const bool hidden = !peer.shouldHave(key_);
            return hidden && own != nullptr
                       ? Value{QObject::tr("no, yet shown")}
                       : Value{hidden ? QObject::tr("no") : QObject::tr("yes")};
        });
    }

    void addMotion() {
        const auto off = [&](const Sighting& own) { return own.error() > scene_.tolerance; };
        add(QObject::tr("Error"), [&](const Sighting& own, const Sighting&) {
            return own.truth ? Value{errorText(*own.error(), scene_.tolerance), off(own)} : Value{};
        });
        for (const auto& axis : axesOf(depth_)) {
            add(QObject::tr("Position %1").arg(axis.first), [&](const Sighting& own,
                                                                const Sighting& truth) {
                const double value = own.position.*axis.second;
                const bool asSent = value == own.sent.*axis.second;
                return Value{asSent ? exactText(value) : errorText(value, scene_.tolerance / 10),
                             off(own) && carries(axis.second, own.position, truth.position),
                             !asSent};
            });
        }
        for (const auto& axis : axesOf(depth_)) {
            add(QObject::tr("Velocity %1").arg(axis.first),
                [&](const Sighting& own, const Sighting& truth) {
                    return own.velocity
                               ? Value{exactText(*own.velocity.*axis.second),
                                       velocitiesDiffer(truth, own) &&
                                           carries(axis.second, *own.velocity, *truth.velocity)}
                               : Value{};
                });
        }
        add(QObject::tr("Rotation"), [](const Sighting& own, const Sighting& truth) {
            return own.rotation ? Value{exactText(*own.rotation), rotationsDiffer(truth, own)}
                                : Value{};
        });
    }

    void addTraits() {
        add(QObject::tr("Kind"), [](const Sighting& own, const Sighting& truth) {
            return Value{QString::fromStdString(own.traits->kind), kindsDiffer(truth, own)};
        });
        addForPeers(QObject::tr("Mode"), [](const PeerSightings& peer, const Sighting* own) {
            return own == nullptr || peer.look.isServer
                       ? Value{}
                       : Value{protocol::nameOf(own->traits->mode)};
        });
        std::size_t shapes = 0;
        std::set<std::string> props;
        for (const PeerSightings& peer : scene_.peers) {
            if (const Sighting* own = peer.find(key_)) {
                shapes = std::max(shapes, own->traits->shapes.size());
                for (const auto& prop : own->traits->props) {
                    props.insert(prop.first);
                }
            }
        }
        for (std::size_t i = 0; i < shapes; ++i) {
            add(shapes > 1 ? QObject::tr("Shape %1").arg(i + 1) : QObject::tr("Shape"),
                [&](const Sighting& own, const Sighting& truth) { return shape(i, own, truth); });
        }
        for (const std::string& name : props) {
            add("props." + shortText(name), [&](const Sighting& own, const Sighting& truth) {
                const auto found = own.traits->props.find(name);
                return found == own.traits->props.end()
                           ? Value{}
                           : Value{QString::fromStdString(found->second),
                                   propDiffers(truth, own, name)};
            });
        }
    }

    [[nodiscard]] Value shape(std::size_t i, const Sighting& own, const Sighting& truth) const {
        const std::vector<Shape>& shown = own.traits->shapes;
        const std::vector<Shape>& real = truth.traits->shapes;
        if (i >= shown.size()) {
            const bool lacks = i < real.size() && shapesDiffer(real, shown);
            return {lacks ? QObject::tr("none") : QString(), lacks};
        }
        return {textOf(shown[i], depth_),
                shapesDiffer(real, shown) && std::ranges::find(real, shown[i]) == real.end()};
    }

    void addCorrection() {
        using Correction = Said<protocol::Correction>;
        const auto addPart = [&](const QString& name, QString (*text)(const Correction&, bool)) {
            addForPeers(name, [&](const PeerSightings& peer, const Sighting*) {
                return peer.lastCorrection ? Value{text(*peer.lastCorrection, depth_)} : Value{};
            });
        };
        addPart(QObject::tr("Corrected"), [](const Correction& said, bool) {
            return QObject::tr("%1 s ago").arg(said.age, 0, 'f', 2);
        });
        addPart(QObject::tr("  by"), [](const Correction& said, bool) {
            return roughText(distance(said.message->from, said.message->to));
        });
        addPart(QObject::tr("  from"), [](const Correction& said, bool depth) {
            return vectorText(said.message->from, depth);
        });
        addPart(QObject::tr("  to"), [](const Correction& said, bool depth) {
            return vectorText(said.message->to, depth);
        });
    }

    void addFrame() {
        const auto frameOf = [](const PeerSightings& peer, const Sighting* own) {
            return peer.frames[own != nullptr ? static_cast<std::size_t>(own->traits->mode) : 0];
        };
        addForPeers(QObject::tr("Frame's t"), [&](const PeerSightings& peer, const Sighting* own) {
            const std::optional<FrameStamp> frame = frameOf(peer, own);
            return frame ? Value{exactText(frame->t)} : Value{};
        });
        addForPeers(QObject::tr("Tick"), [&](const PeerSightings& peer, const Sighting* own) {
            const std::optional<FrameStamp> frame = frameOf(peer, own);
            return frame && frame->tick ? Value{QString::number(*frame->tick)} : Value{};
        });
        add(QObject::tr("Frame's p"), [&](const Sighting& own, const Sighting&) {
            return Value{vectorText(own.sent, depth_)};
        });
    }

    const Scene& scene_;
    EntityKey key_;
    bool depth_;
    const Sighting* truth_;
    std::vector<FieldRow> rows_;
};

} // namespace

std::vector<FieldRow> fieldsOf(const Scene& scene, EntityKey key) {
    return scene.find(key) != nullptr ? FieldLister(scene, key).take() : std::vector<FieldRow>();
}

std::span<const NamedAxis> axesOf(bool hasDepth) {
    static constexpr NamedAxis axes[] = {{'x', &Vec3::x}, {'y', &Vec3::y}, {'z', &Vec3::z}};
    return std::span(axes).first(hasDepth ? 3 : 2);
}

QString exactText(double number) {
    return QString::fromStdString(fmt::format("{}", number));
}

QString textOf(const Shape& shape, bool hasDepth) {
    constexpr const char* purposes[] = {"", "hurt ", "attack "};
    QString text = purposes[static_cast<int>(shape.purpose)];
    if (shape.form == Shape::Form::Circle) {
        text += QObject::tr("circle %1").arg(exactText(shape.size.x / 2));
    } else {
        text += QObject::tr("box %1").arg(
            vectorText(shape.size, shape.size.z != 0).replace(", ", " × "));
    }
    return shape.offset == Vec3{}
               ? text
               : QObject::tr("%1 at %2").arg(text, vectorText(shape.offset, hasDepth));
}

} // namespace seedscope

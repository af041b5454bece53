#pragma once

#include "widgets/world/scene.h"

namespace seedscope {

/// One field of an entity, with a value for each peer of a scene.
struct FieldRow {
    struct Value {
        QString text;         ///< Empty where the peer has none.
        bool differs = false; ///< From the server's.
        bool between = false; ///< Worked out from two frames, and so not as it was sent.
    };

    QString name;
    std::vector<Value> values;
};

/// Only the fields that some peer has. None if no peer has the entity.
std::vector<FieldRow> fieldsOf(const Scene& scene, EntityKey key);

using NamedAxis = std::pair<char, double Vec3::*>;
std::span<const NamedAxis> axesOf(bool hasDepth);

/// The shortest text that reads back as the same number.
QString exactText(double number);

/// Such as "hurt box 1 × 2 at 0, 0.5".
QString textOf(const protocol::Shape& shape, bool hasDepth);

} // namespace seedscope

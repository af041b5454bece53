#pragma once

#include "widgets/render/picture.h"

#include <QString>

namespace seedscope {

struct Fact {
    QString name;
    QString value;
};

/// What lies at a place, from the top layer down. Markers and curves count within `reach` tiles,
/// and only while their layer is shown.
std::vector<Fact> inspect(const Artifact& artifact, const LayerChoices& choices, Point place,
                          double reach);

} // namespace seedscope

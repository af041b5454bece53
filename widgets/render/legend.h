#pragma once

#include "genlib/core/layers.h"

#include <QColor>
#include <QString>

#include <optional>

namespace seedscope {

struct LegendEntry {
    QString name;
    QColor colour;
    std::optional<Glyph> glyph; ///< Without one, a patch of the colour.

    friend bool operator==(const LegendEntry&, const LegendEntry&) = default;
};

/// What the colours and shapes of a layer mean. A layer of one look has one entry, with no name.
std::vector<LegendEntry> legendOf(const Layer& layer);

} // namespace seedscope

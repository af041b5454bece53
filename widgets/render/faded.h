#pragma once

#include <QColor>

namespace seedscope {

inline QColor faded(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

} // namespace seedscope

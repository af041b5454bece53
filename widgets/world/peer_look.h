#pragma once

#include "genlib/core/layers.h"

#include <QColor>
#include <QPointF>
#include <QString>

class QPainter;

namespace seedscope {

struct Peer;

/// A peer's colour and shape, the same on the canvas, in the graphs and in every list.
struct PeerLook {
    bool isServer = false;
    int seat = 0;

    static PeerLook of(const Peer& peer);

    /// In the current theme.
    [[nodiscard]] QColor colour() const;
    [[nodiscard]] Glyph glyph() const;

    void draw(QPainter& painter, QPointF centre, double size) const;

    friend bool operator==(const PeerLook&, const PeerLook&) = default;
};

/// The red of the server's hit-boxes, which nothing else on the canvas has.
QColor hitBoxColour();

void setTextSize(QPainter& painter, int pixels);

/// A peer's text on one line, cut to a length that a label can hold.
QString shortText(std::string_view text);

/// About three significant digits, whatever the unit: "0.0314", "31.4", "31415".
QString roughText(double number);

} // namespace seedscope

#pragma once

#include "netdebug/diagnosis/comparison.h"
#include "widgets/render/inspect.h"
#include "widgets/world/ink.h"

namespace seedscope {

/// Where errors happened over a whole run, in squares that keep their size on screen.
class ErrorMap {
public:
    struct Spot {
        ErrorSpot spot;
        QString client;
    };

    struct Square {
        Spot worst;
        int count = 0;
    };

    ErrorMap() = default;
    explicit ErrorMap(std::vector<Spot> spots);

    [[nodiscard]] const std::vector<Spot>& spots() const { return spots_; }

    /// The square at a projected place, or null.
    [[nodiscard]] const Square* squareAt(Point place, double scale, const Projection& project);

    void paint(Ink& ink);

    /// Its bottom left corner goes at `corner`.
    void paintLegend(QPainter& painter, QPointF corner) const;

private:
    using Place = std::pair<double, double>;

    void sortIntoSquares(double scale, const Projection& project);
    [[nodiscard]] Place placeOf(Point point) const;

    std::vector<Spot> spots_;
    double largest_ = 0;
    std::map<Place, Square> squares_;
    double side_ = 0;
    Projection project_;
};

std::vector<Fact> factsAbout(const ErrorMap::Square& square);

} // namespace seedscope

#pragma once

#include "genlib/core/layers.h"
#include "genlib/core/random.h"

namespace seedscope {

struct StreamRules {
    int spacing = 2; ///< Columns from one stream to the next, which is on the river's other bank.
    int length = 1;  ///< Rows.
    double meander = 1;

    /// Where stream `number` leaves the river, which runs along row 0.
    [[nodiscard]] Point mouthOf(std::int64_t number) const {
        return {static_cast<double>(number * spacing) + 0.5, 0.5};
    }
};

struct Site {
    Point centre;
    double rank = 0; ///< It is settled once `fill` is above this.
};

/// One stream with its village sites. It depends on its number and on no other stream.
struct Stream {
    Stream(const StreamRules& rules, Seed seed, std::int64_t number);

    std::vector<Point> controls;
    Curve curve;
    std::vector<Site> sites;
};

/// Along a stream's curve, to within half a percent.
double lengthOf(const Curve& curve);

/// From the mouth of stream `first` to that of `last`. It is the same for every seed.
Curve riverBetween(const StreamRules& rules, std::int64_t first, std::int64_t last);

} // namespace seedscope

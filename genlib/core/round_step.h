#pragma once

#include <cmath>
#include <initializer_list>

namespace seedscope {

/// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`.
inline double roundStep(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least) {
            return factor * power;
        }
    }
    return 10 * power;
}

} // namespace seedscope

#include "genlib/explore/histogram.h"

#include "genlib/core/round_step.h"

#include <cmath>
#include <limits>

namespace seedscope {

Binning::Binning(Range span, bool whole, int most) : edges_(), whole_(whole) {
    const double size = std::max(std::abs(span.least), std::abs(span.most));
    const double finest = whole || size == 0 ? 1 : size * 1e-6;
    const double length = span.most - span.least + (whole ? 1 : 0);
    width_ = roundStep(length > 0 ? std::max(length / most, finest) : std::max(size / 100, finest));
    perUnit_ = width_ < 1 ? std::round(1 / width_) : 1 / width_;
    // Dividing gives 0.3 as a user would type it, where 3 × 0.1 does not.
    const auto edgeAt = [&](double step) { return width_ < 1 ? step / perUnit_ : step * width_; };
    double step = std::round(span.least * perUnit_);
    step -= edgeAt(step) > span.least ? 1 : 0;
    do {
        edges_.push_back(edgeAt(step++));
    } while (edges_.back() <= span.most);
}

Range Binning::rangeOf(int index) const {
    constexpr double open = std::numeric_limits<double>::infinity();
    return {index < 0 ? -open : edges_[std::min(index, size() - 1)],
            index >= size() ? open : edges_[std::max(index, 0) + 1] - (whole_ ? 1 : 0)};
}

double Binning::placeOf(double value) const {
    return (value + (whole_ ? 0.5 : 0) - edges_.front()) / (edges_.back() - edges_.front());
}

Range Binning::placeOf(Range range) const {
    return whole_
               ? Range{placeOf(std::ceil(range.least) - 0.5), placeOf(std::floor(range.most) + 0.5)}
               : Range{placeOf(range.least), placeOf(range.most)};
}

} // namespace seedscope

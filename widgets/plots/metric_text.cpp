#include "widgets/plots/metric_text.h"

#include <QLocale>

#include <cmath>

namespace seedscope {
namespace {

QString rounded(double value, int digits) {
    const int before =
        value == 0 ? 1 : static_cast<int>(std::floor(std::log10(std::abs(value)))) + 1;
    const int decimals = std::clamp(digits - before, 0, 8);
    QString text = QLocale(QLocale::English).toString(value, 'f', decimals);
    while (text.contains('.') && (text.endsWith('0') || text.endsWith('.'))) {
        text.chop(1);
    }
    return text.replace('-', u'−');
}

} // namespace

QString countText(std::uint64_t count) {
    return QLocale(QLocale::English).toString(static_cast<qulonglong>(count));
}

QString shareText(std::uint64_t part, std::uint64_t all) {
    const double percent =
        all == 0 ? 0 : 100 * static_cast<double>(part) / static_cast<double>(all);
    return part < all && percent > 99.9 ? ">99.9%" : rounded(percent, percent < 10 ? 2 : 3) + '%';
}

QString valueText(const Metric& metric, double value, int digits) {
    return metric.unit == shareUnit ? rounded(value * 100, digits) + '%' : rounded(value, digits);
}

QString rangeText(const Metric& metric, Range range) {
    constexpr int digits = 6;
    const QString least = std::isinf(range.least) ? "" : valueText(metric, range.least, digits);
    const QString most = std::isinf(range.most) ? "" : valueText(metric, range.most, digits);
    if (least == most) {
        return least.isEmpty() ? "any" : least;
    }
    if (least.isEmpty()) {
        return (metric.whole ? "≤ " : "< ") + most;
    }
    return most.isEmpty() ? "≥ " + least : least + " to " + most;
}

} // namespace seedscope

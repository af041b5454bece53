#include "widgets/timeline/time_range.h"

#include <cmath>

namespace seedscope {

QString timeText(double seconds, int decimals) {
    const double scale = std::pow(10, decimals);
    // Adding zero turns "-0" into "0".
    return QString::number(std::round(seconds * scale) / scale + 0.0, 'f', decimals) + " s";
}

QString rangeText(TimeRange range) {
    const QString from = timeText(range.from);
    const QString to = timeText(range.to);
    return from == to ? to : from.chopped(2) + " – " + to;
}

QString durationText(double seconds) {
    if (std::abs(seconds) < 1) {
        return QString::number(std::round(seconds * 1000) + 0.0, 'f', 0) + " ms";
    }
    if (seconds < 120) {
        return QString::number(seconds, 'g', seconds < 10 || seconds >= 99.5 ? 3 : 2) + " s";
    }
    const double minutes = std::round(seconds / 60);
    return minutes < 60
               ? QString("%1 min").arg(minutes)
               : QString("%1 h %2 min").arg(std::floor(minutes / 60)).arg(std::fmod(minutes, 60));
}

} // namespace seedscope

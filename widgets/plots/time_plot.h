#pragma once

#include "widgets/world/peer_look.h"

#include <QWidget>

class QCustomPlot;

namespace seedscope {

struct PlotSeries {
    PeerLook look;
    bool secondary = false; ///< Dotted, and left out of the numbers above the graph.
    QList<double> times;    ///< In seconds from now, rising to 0.
    QList<double> values;
};

/// A graph of the last half minute, under its title and each line's newest value.
class TimePlot : public QWidget {
    Q_OBJECT

public:
    static constexpr double seconds = 30;

    /// `whenEmpty` says what a game must send to fill it.
    TimePlot(QString title, QString unit, QString whenEmpty);

    /// The axis reaches to `leastTop`, or further if the values do.
    void setSeries(std::vector<PlotSeries> series, double leastTop = 0);
    void setUnit(const QString& unit) { unit_ = unit; }

    [[nodiscard]] const std::vector<PlotSeries>& series() const { return series_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void applyColours();

    QString title_;
    QString unit_;
    QString whenEmpty_;
    std::vector<PlotSeries> series_;
    double leastTop_ = 0;
    QCustomPlot* plot_;
};

} // namespace seedscope

#pragma once

#include "widgets/plots/bin_plot.h"

namespace seedscope {

/// The expressive range: how many seeds have each pair of values of two metrics. It leaves room
/// at its top left and bottom right for what names them.
class HeatMapPlot : public BinPlot {
    Q_OBJECT

public:
    HeatMapPlot();

protected:
    [[nodiscard]] std::vector<std::size_t> axes() const override;
    [[nodiscard]] const Histogram& histogram() const override { return reading().heatMap; }
    [[nodiscard]] QRectF area() const override;
    void paint(QPainter& painter) const override;

private:
    void paintAxes(QPainter& painter) const;
    void paintCells(QPainter& painter) const;
    void paintCompared(QPainter& painter) const;
    void paintGoals(QPainter& painter) const;
    void paintKey(QPainter& painter) const;
};

} // namespace seedscope

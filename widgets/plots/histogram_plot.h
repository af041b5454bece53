#pragma once

#include "widgets/plots/bin_plot.h"

class QToolButton;

namespace seedscope {

/// One metric's histogram on a card, with its mean above and its two extremes below.
class HistogramPlot : public BinPlot {
    Q_OBJECT

public:
    explicit HistogramPlot(std::size_t metric);

    /// Call it after `setReading`.
    void showExtremes();

signals:
    /// Asks for the seeds at one end.
    void extremeChosen(bool highest);

protected:
    [[nodiscard]] std::vector<std::size_t> axes() const override { return {metric_}; }
    [[nodiscard]] const Histogram& histogram() const override;
    [[nodiscard]] QRectF area() const override;
    void paint(QPainter& painter) const override;

private:
    void paintHeading(QPainter& painter) const;
    void paintGoals(QPainter& painter) const;
    void paintBars(QPainter& painter) const;
    void paintMeans(QPainter& painter) const;

    std::size_t metric_;
    QToolButton* lowest_;
    QToolButton* highest_;
};

} // namespace seedscope

#pragma once

#include "widgets/plots/bin_plot.h"

class QBoxLayout;
class QComboBox;
class QGridLayout;
class QLabel;
class QScrollArea;

namespace seedscope {

class HeatMapPlot;
class HistogramPlot;

/// The heat map with its pickers, beside a histogram for each metric that varies.
class PlotPane : public QWidget {
    Q_OBJECT

public:
    PlotPane();

    void setReading(const ReadingPointer& reading);
    void setBrush(const Goal& brush);
    void setGoals(const GoalsByName& goals);

signals:
    void brushed(const seedscope::Goal& brush);
    void pointed(const seedscope::PointedBin& bin);
    void opened(seedscope::Seed seed);
    void axesChosen(const std::array<std::string, 2>& keys);
    void extremeChosen(const std::string& key, bool highest);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showGenerator(const Generator& generator);
    void adopt(BinPlot* plot);
    void arrange();

    const Generator* generator_ = nullptr;
    Goal brush_;
    GoalsByName goals_;
    HeatMapPlot* heatMap_;
    std::array<QComboBox*, 2> pickers_;
    std::vector<HistogramPlot*> histograms_; ///< One for each metric.
    std::vector<HistogramPlot*> shown_;
    std::pair<std::vector<HistogramPlot*>, int> arranged_; ///< In how many columns.
    QScrollArea* scroller_;
    QGridLayout* grid_;
    QBoxLayout* both_;
    QLabel* constants_;
};

} // namespace seedscope

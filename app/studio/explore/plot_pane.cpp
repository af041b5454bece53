#include "app/studio/explore/plot_pane.h"

#include "widgets/chrome/controls.h"
#include "widgets/plots/heat_map_plot.h"
#include "widgets/plots/histogram_plot.h"
#include "widgets/plots/metric_text.h"
#include "widgets/theme/theme.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QEvent>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QScrollArea>

namespace seedscope {
namespace {

constexpr int gap = 6;
constexpr int narrowestHistogram = 156;

} // namespace

PlotPane::PlotPane()
    : heatMap_(new HeatMapPlot), pickers_{new QComboBox, new QComboBox}, scroller_(new QScrollArea),
      grid_(new QGridLayout), both_(row(nullptr, gap)), constants_(confinedLabel("small")) {
    QBoxLayout* pickers = column(heatMap_);
    for (const int axis : {1, 0}) {
        QComboBox* picker = pickers_[axis];
        picker->setObjectName(axis == 0 ? "axis.across" : "axis.up");
        picker->setToolTip(axis == 0 ? tr("The heat map's metric from left to right")
                                     : tr("The heat map's metric from bottom to top"));
        setRole(picker, "axis");
        picker->setFixedWidth(140);
        picker->setCursor(Qt::ArrowCursor);
        picker->setMaxVisibleItems(20);
        pickers->addWidget(
            picker, 0, axis == 0 ? Qt::AlignRight | Qt::AlignBottom : Qt::AlignLeft | Qt::AlignTop);
        connect(picker, &QComboBox::activated, this, [this] {
            emit axesChosen({generator_->metrics[pickers_[0]->currentIndex()].key,
                             generator_->metrics[pickers_[1]->currentIndex()].key});
        });
    }
    pickers->setContentsMargins(8, 6, 12, 6);
    adopt(heatMap_);

    auto* content = new QWidget;
    content->setLayout(grid_);
    grid_->setContentsMargins(0, 0, 0, 0);
    grid_->setSpacing(gap);
    scroller_->setWidget(content);
    scroller_->setWidgetResizable(true);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller_->setFocusPolicy(Qt::NoFocus);
    setRole(scroller_, "onCanvas");
    scroller_->installEventFilter(this);
    content->setAutoFillBackground(false);
    scroller_->viewport()->setAutoFillBackground(false);
    constants_->setObjectName("constants");

    both_->addWidget(heatMap_, 2);
    both_->addWidget(scroller_, 3);
    QBoxLayout* layout = column(this, gap);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addLayout(both_, 1);
    layout->addWidget(constants_);
}

void PlotPane::adopt(BinPlot* plot) {
    plot->setBrush(brush_);
    plot->setGoals(goals_);
    connect(plot, &BinPlot::brushed, this, &PlotPane::brushed);
    connect(plot, &BinPlot::pointed, this, &PlotPane::pointed);
    connect(plot, &BinPlot::opened, this, &PlotPane::opened);
}

void PlotPane::showGenerator(const Generator& generator) {
    generator_ = &generator;
    qDeleteAll(std::exchange(histograms_, {}));
    arranged_ = {};
    QStringList labels;
    for (const Metric& metric : generator.metrics) {
        auto* plot = histograms_.emplace_back(new HistogramPlot(histograms_.size()));
        plot->setParent(scroller_->widget());
        plot->setObjectName(QString::fromStdString("histogram." + metric.key));
        plot->setStatusTip(QString::fromStdString(metric.key + ": " + metric.help));
        adopt(plot);
        connect(plot, &HistogramPlot::extremeChosen, this,
                [this, &metric](bool highest) { emit extremeChosen(metric.key, highest); });
        labels << QString::fromStdString(metric.label);
    }
    for (QComboBox* picker : pickers_) {
        picker->clear();
        picker->addItems(labels);
    }
}

void PlotPane::setReading(const ReadingPointer& reading) {
    const Survey& survey = reading->survey;
    if (generator_ != &survey.generator()) {
        showGenerator(survey.generator());
    }
    heatMap_->setReading(reading);
    for (const int axis : {0, 1}) {
        if (!pickers_[axis]->view()->isVisible()) {
            pickers_[axis]->setCurrentIndex(static_cast<int>(reading->axes[axis]));
        }
    }
    const bool anyVaries = std::ranges::any_of(reading->metrics, &MetricReading::varies);
    QStringList constants;
    shown_.clear();
    for (std::size_t i = 0; i < histograms_.size(); ++i) {
        const Metric& metric = generator_->metrics[i];
        histograms_[i]->setReading(reading);
        histograms_[i]->showExtremes();
        if (reading->metrics[i].varies || !anyVaries) {
            shown_.push_back(histograms_[i]);
        } else if (survey.metrics()[i].count > 0) {
            const QString both = QString::fromStdString(metric.label) + ' ' +
                                 valueText(metric, survey.metrics()[i].mean);
            constants << QString(both).replace(' ', QChar::Nbsp);
        }
    }
    constants_->setText(tr("The same for every seed:  %1").arg(constants.join("  ·  ")));
    constants_->setVisible(!constants.empty());
    arrange();
}

void PlotPane::arrange() {
    // Enough columns that a histogram is at most three times as wide as high.
    const int count = static_cast<int>(shown_.size());
    const int most = std::max(1, scroller_->width() / (narrowestHistogram + gap));
    int columns = 1;
    const auto rows = [&] { return std::max(1, (count + columns - 1) / columns); };
    while (columns < most && scroller_->width() / columns > 3 * scroller_->height() / rows()) {
        ++columns;
    }
    if (std::exchange(arranged_, {shown_, columns}) == std::pair(shown_, columns)) {
        return;
    }
    for (HistogramPlot* plot : histograms_) {
        grid_->removeWidget(plot);
        const auto place = static_cast<int>(std::ranges::find(shown_, plot) - shown_.begin());
        if (place < count) {
            grid_->addWidget(plot, place / columns, place % columns);
        }
        plot->setVisible(place < count);
    }
    for (int i = 0; i < grid_->columnCount(); ++i) {
        grid_->setColumnStretch(i, i < columns ? 1 : 0);
    }
}

void PlotPane::setBrush(const Goal& brush) {
    brush_ = brush;
    for (BinPlot* plot : findChildren<BinPlot*>()) {
        plot->setBrush(brush);
    }
}

void PlotPane::setGoals(const GoalsByName& goals) {
    goals_ = goals;
    for (BinPlot* plot : findChildren<BinPlot*>()) {
        plot->setGoals(goals);
    }
}

void PlotPane::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), theme().canvas);
}

void PlotPane::resizeEvent(QResizeEvent* /*event*/) {
    // Beside the histograms, the heat map of a tall pane would be a strip.
    const bool isTall = height() * 4 > width() * 3 && height() > 480;
    both_->setDirection(isTall ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    both_->setStretch(0, isTall ? 3 : 2);
}

bool PlotPane::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        arrange();
    }
    return QWidget::eventFilter(watched, event);
}

} // namespace seedscope

#include "app/studio/design/metrics_view.h"

#include "widgets/chrome/controls.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QLabel>
#include <QLocale>

namespace seedscope {
namespace {

constexpr std::size_t mostInOneColumn = 12;

QString numberOf(const Metric& metric, double value) {
    if (std::isnan(value)) {
        return "–"; // an older version did not measure it
    }
    if (metric.unit == shareUnit) {
        return QString::number(value * 100, 'f', 1) + '%';
    }
    return QLocale(QLocale::English).toString(value, 'f', value == std::floor(value) ? 0 : 3);
}

QString unitAfter(const Metric& metric, double value) {
    if (std::isnan(value) || metric.unit.empty() || metric.unit == shareUnit) {
        return {};
    }
    const QString unit = ' ' + QString::fromStdString(metric.unit);
    return value == 1 && unit.endsWith('s') ? unit.chopped(1) : unit;
}

} // namespace

MetricsView::MetricsView() : grid_(new QGridLayout(this)) {
    grid_->setContentsMargins({});
    grid_->setHorizontalSpacing(12);
    grid_->setVerticalSpacing(3);
}

void MetricsView::showRowsOf(const Generator& generator) {
    if (std::exchange(generator_, &generator) != &generator) {
        for (const QLabel* value : std::exchange(values_, {})) {
            delete value->parentWidget();
        }
        for (const Metric& metric : generator.metrics) {
            addRow(metric);
        }
        arrange(values_.size() > mostInOneColumn);
    }
}

void MetricsView::arrange(bool paired) {
    paired_ = paired;
    const int count = static_cast<int>(values_.size());
    const int lines = paired ? (count + 1) / 2 : count;
    for (int i = 0; i < count; ++i) {
        QWidget* line = values_[i]->parentWidget();
        grid_->removeWidget(line);
        grid_->addWidget(line, i % lines, i / lines);
        line->setStyleSheet(paired ? "QLabel { font-size: 12px; }" : "");
    }
}

void MetricsView::setResult(const Generator& generator, const Artifact& result,
                            const PicturePointer& baseline) {
    showRowsOf(generator);
    if (const bool paired = values_.size() > mostInOneColumn && !baseline; paired != paired_) {
        arrange(paired);
    }
    const std::vector<double>& measured = result.metrics;
    if (measured.empty()) {
        setStale(generator);
    }
    for (std::size_t i = 0; i < measured.size(); ++i) {
        const Metric& metric = generator.metrics[i];
        const bool moved = baseline && baseline->artifact().metrics[i] != measured[i];
        const QString before =
            moved ? numberOf(metric, baseline->artifact().metrics[i]) + " → " : "";
        const QString text = before + numberOf(metric, measured[i]) +
                             (paired_ ? "" : unitAfter(metric, measured[i]));
        values_[i]->setText(text);
        setRole(values_[i], moved ? "changed" : "");
        // With a size of its own, a new value seldom lays out the whole panel again.
        values_[i]->setFixedWidth(
            paired_ ? std::max(32, values_[i]->fontMetrics().horizontalAdvance(text) + 1) : 140);
    }
}

void MetricsView::setStale(const Generator& generator) {
    showRowsOf(generator);
    for (QLabel* value : values_) {
        value->setText("–");
    }
}

void MetricsView::addRow(const Metric& metric) {
    QLabel* value = values_.emplace_back(plainLabel());
    value->setObjectName("metric." + QString::fromStdString(metric.key));
    value->setAlignment(Qt::AlignRight);
    value->setFixedSize(32, 17);
    QLabel* name = plainLabel(QString::fromStdString(metric.label), "muted");
    name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* line = new QWidget(this);
    line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const std::string unit = metric.unit.empty() ? "" : fmt::format(" ({})", metric.unit);
    line->setToolTip(
        plainTip(QString::fromStdString(fmt::format("{}{}: {}", metric.key, unit, metric.help))));
    QBoxLayout* both = row(line, 2);
    both->addWidget(name, 1);
    both->addWidget(value);
    line->show();
}

} // namespace seedscope

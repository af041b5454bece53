#include "app/studio/design/metrics_view.h"

#include "widgets/chrome/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLocale>

namespace seedscope {
namespace {

QString textOf(const Metric& metric, double value) {
    if (std::isnan(value)) {
        return "–"; // an older version did not measure it
    }
    if (metric.unit == shareUnit) {
        return QString::number(value * 100, 'f', 1) + '%';
    }
    const QString number =
        QLocale(QLocale::English).toString(value, 'f', value == std::floor(value) ? 0 : 3);
    return (number + ' ' + QString::fromStdString(metric.unit)).trimmed();
}

} // namespace

MetricsView::MetricsView() : layout_(column(this, 3)) {}

void MetricsView::showRowsOf(const Generator& generator) {
    if (std::exchange(generator_, &generator) != &generator) {
        clear(layout_);
        values_.clear();
        for (const Metric& metric : generator.metrics) {
            addRow(metric);
        }
    }
}

void MetricsView::setResult(const Generator& generator, const Artifact& result,
                            const PicturePointer& baseline) {
    showRowsOf(generator);
    const std::vector<double>& measured = result.metrics;
    if (measured.empty()) {
        setStale(generator);
    }
    for (std::size_t i = 0; i < measured.size(); ++i) {
        const Metric& metric = generator.metrics[i];
        const bool moved = baseline && baseline->artifact().metrics[i] != measured[i];
        const QString before =
            moved ? textOf(metric, baseline->artifact().metrics[i]).section(' ', 0, 0) + " → " : "";
        values_[i]->setText(before + textOf(metric, measured[i]));
        setRole(values_[i], moved ? "changed" : "");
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
    // With a size of its own, a new value does not lay out the whole panel again.
    value->setFixedSize(140, 17);
    auto* line = new QWidget;
    line->setToolTip(
        plainTip(QString::fromStdString(fmt::format("{}: {}", metric.key, metric.help))));
    QBoxLayout* both = row(line);
    both->addWidget(plainLabel(QString::fromStdString(metric.label), "muted"), 1);
    both->addWidget(value);
    layout_->addWidget(line);
}

} // namespace seedscope

#include "app/studio/debug/finding_card.h"

#include "app/studio/debug/recalled_findings.h"
#include "widgets/chrome/controls.h"
#include "widgets/plots/time_plot.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>

#include <ranges>

namespace seedscope {
namespace {

constexpr std::size_t entitiesNamed = 4;
constexpr std::size_t longestSummary = 500;
constexpr int chartHeight = 164;

QString entitiesOf(const Finding& finding) {
    QStringList ids;
    for (const protocol::Id& id : finding.entities | std::views::take(entitiesNamed)) {
        ids << shortText(id.text());
    }
    QString text = ids.join(", ");
    if (finding.entities.size() > entitiesNamed) {
        text = FindingCard::tr("%1 and %2 more")
                   .arg(text, QString::number(finding.entities.size() - entitiesNamed));
    }
    const bool oneKind = finding.kinds.size() == 1 && !finding.kinds.front().empty();
    const QString kind = oneKind           ? shortText(finding.kinds.front())
                         : ids.size() == 1 ? FindingCard::tr("entity")
                                           : FindingCard::tr("entities");
    return ids.empty() || text.startsWith(kind) ? text : kind + ' ' + text;
}

} // namespace

FindingCard::FindingCard()
    : title_(confinedLabel("strong")), value_(plainLabel({}, "findingValue")),
      summary_(confinedLabel("")), facts_(confinedLabel("small")), fix_(confinedLabel("advice")) {
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    QBoxLayout* heading = row(nullptr, 8);
    heading->addWidget(title_, 1);
    heading->addWidget(value_);
    QBoxLayout* layout = column(this, 7);
    layout->setContentsMargins(11, 9, 11, 10);
    layout->addLayout(heading);
    for (QLabel* label : {summary_, facts_, fix_}) {
        layout->addWidget(label);
    }
}

void FindingCard::setFinding(const Finding& finding, PeerLook look, const QString& aside,
                             bool chosen, bool withFix) {
    const CauseInfo& cause = infoOf(finding.cause);
    number_ = finding.number;
    setObjectName(QString("finding.%1").arg(number_));
    setRole(this, chosen ? "chosenFinding" : "finding");
    const bool quiet = !aside.isEmpty();
    setRole(title_, quiet ? "advice" : "strong");
    setRole(value_, quiet ? "advice" : "findingValue");
    setRole(summary_, quiet ? "advice" : "");
    title_->setText(QString::fromStdString(cause.title) + (quiet ? " · " + aside : ""));
    value_->setText(QString::fromStdString(finding.valueText()));
    summary_->setText(QString::fromStdString(finding.summary.substr(0, longestSummary)));
    setAccessibleName(summary_->text());
    QStringList facts{rangeText({finding.from, finding.to}), entitiesOf(finding),
                      shortText(finding.space)};
    facts << (isRecalled(finding) ? tr("found in the whole run") : QString());
    facts.removeAll(QString());
    facts_->setText(facts.join(" · "));
    fix_->setText(tr("Usual fix: %1").arg(QString::fromStdString(cause.fix)));
    fix_->setVisible(withFix);
    if (chosen && !finding.evidence.chart.empty()) {
        showChart(finding.evidence, look);
    } else {
        delete std::exchange(chart_, nullptr);
    }
}

void FindingCard::showChart(const Evidence& evidence, PeerLook look) {
    if (chart_ == nullptr) {
        chart_ = new TimePlot(&Theme::window);
        chart_->setObjectName("plot.evidence");
        chart_->setFixedHeight(chartHeight);
        chart_->setCursor(Qt::ArrowCursor);
        connect(chart_, &TimePlot::sought, this, &FindingCard::sought);
        static_cast<QBoxLayout*>(layout())->insertWidget(layout()->indexOf(fix_), chart_);
        chart_->show();
    }
    std::vector<PlotSeries> lines;
    TimeRange times{evidence.t, evidence.t};
    for (const Evidence::Series& series : evidence.chart) {
        const PeerLook own = series.ofServer ? PeerLook{.isServer = true} : look;
        const bool again = std::ranges::count(lines, own, &PlotSeries::look) > 0;
        lines.push_back({own,
                         again,
                         shortText(series.name),
                         {series.times.begin(), series.times.end()},
                         {series.values.begin(), series.values.end()}});
        if (!series.times.empty()) {
            times = {std::min(times.from, series.times.front()),
                     std::max(times.to, series.times.back())};
        }
    }
    chart_->setTitle(shortText(evidence.chartTitle));
    // A lone line is an error, which shows against zero. Fitted, only its noise would.
    const std::optional<double> leastTop = lines.size() == 1 ? std::optional(0.0) : std::nullopt;
    chart_->setSeries(std::move(lines), {times.length() > 0 ? times : times.padded(1), leastTop});
}

void FindingCard::setCursorTime(double t) {
    if (chart_ != nullptr) {
        chart_->setCursorTime(t);
    }
}

void FindingCard::mousePressEvent(QMouseEvent* /*event*/) {
    emit clicked(number_);
}

void FindingCard::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        emit clicked(number_);
    } else {
        QFrame::keyPressEvent(event);
    }
}

} // namespace seedscope

#include "app/studio/explore/survey_notes.h"

#include "widgets/chrome/controls.h"
#include "widgets/chrome/section.h"
#include "widgets/params/setting_text.h"
#include "widgets/plots/bin_plot.h"
#include "widgets/plots/metric_text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace seedscope {
namespace {

/// Three bars as the histograms draw one recipe or the other.
class BarSwatch : public QWidget {
public:
    explicit BarSwatch(bool isCompared) : isCompared_(isCompared) { setFixedSize(18, 14); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(isCompared_ ? comparedColour() : presentColour(), 1.5));
        painter.setBrush(isCompared_ ? QBrush() : presentColour());
        painter.drawPolygon(
            QPolygonF{{1, 13}, {1, 7}, {6, 7}, {6, 1}, {11, 1}, {11, 5}, {16, 5}, {16, 13}});
    }

private:
    bool isCompared_;
};

QString shownValue(const Param& param, const Recipe& recipe) {
    const auto held = recipe.values.find(param.key);
    const Value value = held != recipe.values.end() ? held->second : param.initial();
    const QString text = settingText(param, value);
    return std::holds_alternative<AssetParam>(param.type) ? text.section('/', -1) : text;
}

QStringList differencesOf(const Recipe& before, const Recipe& now) {
    if (before.generator != now.generator) {
        return {QString::fromStdString(before.generator->title + " → " + now.generator->title)};
    }
    Recipe both = now;
    both.values.insert(before.values.begin(), before.values.end());
    QStringList lines;
    for (const Param& param : both.params()) {
        const QString label = nameOf(param);
        const auto digestIn = [&](Recipe recipe) { return recipe.assetDigests[param.key]; };
        if (shownValue(param, before) != shownValue(param, now)) {
            lines << QString("%1: %2 → %3")
                         .arg(label, shownValue(param, before), shownValue(param, now));
        } else if (digestIn(before) != digestIn(now) && !digestIn(now).empty()) {
            // A recipe that cannot run has no digest.
            lines << QObject::tr("%1: its files differ").arg(label);
        }
    }
    return lines;
}

} // namespace

FailureNote::FailureNote(QAction* list)
    : count_(confinedLabel("findingValue")), reasons_(confinedLabel("advice")) {
    count_->setObjectName("failures.count");
    reasons_->setObjectName("failures.reasons");
    reasons_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QToolButton* button = toolButton(list, Qt::ToolButtonTextOnly);
    setRole(button, "live");
    QBoxLayout* top = row();
    top->addWidget(count_, 1);
    top->addWidget(button);
    auto* content = new QWidget;
    QBoxLayout* lines = column(content);
    lines->addLayout(top);
    lines->addWidget(reasons_);
    column(this)->addWidget(new Section(tr("Failed seeds"), content));
    hide();
}

void FailureNote::setSurvey(const Survey& survey) {
    setVisible(survey.failed() > 0);
    count_->setText(tr("%1 of %2 (%3)")
                        .arg(countText(survey.failed()), countText(survey.size()),
                             shareText(survey.failed(), survey.size())));
    QStringList lines;
    std::size_t others = survey.failed();
    for (const FailureGroup& group : survey.failures()) {
        others -= group.count;
        const QString more =
            group.count > 1 ? tr(" and %1 like it").arg(countText(group.count - 1)) : QString();
        lines << tr("Seed %1%2: %3")
                     .arg(QString::number(group.first), more, QString::fromStdString(group.reason));
    }
    if (others > 0) {
        lines << tr("And %1 for other reasons.").arg(countText(others));
    }
    reasons_->setText(lines.join("\n\n"));
}

ComparisonNote::ComparisonNote(QAction* end)
    : name_(confinedLabel()), differences_(confinedLabel("advice")) {
    name_->setObjectName("comparison.name");
    differences_->setObjectName("comparison.differences");
    auto* content = new QWidget;
    QBoxLayout* lines = column(content, 2);
    for (QLabel* label : {confinedLabel(), name_}) {
        label->setText(tr("The present recipe"));
        QBoxLayout* line = row(nullptr, 8);
        line->addWidget(new BarSwatch(label == name_));
        line->addWidget(label, 1);
        if (label == name_) {
            line->addWidget(toolButton(end));
        }
        lines->addLayout(line);
    }
    lines->addWidget(differences_);
    column(this)->addWidget(new Section(tr("Comparison"), content));
    hide();
}

void ComparisonNote::setReading(const SurveyReading& reading, const QString& name) {
    setVisible(reading.compared.has_value());
    if (!reading.compared) {
        return;
    }
    const Survey& compared = *reading.compared;
    name_->setText(tr("%1, %2 seeds").arg(name, countText(compared.size())));
    QStringList lines = differencesOf(compared.recipe(), reading.survey.recipe());
    if (lines.empty()) {
        lines << tr("They are the same. Change a value to see what it moves.");
    } else if (std::ranges::none_of(reading.metrics, [](const MetricReading& metric) {
                   return metric.compared.has_value();
               })) {
        lines << tr("They have no metric in common.");
    }
    if (compared.failed() > 0) {
        lines << tr("Failed seeds: %1 → %2")
                     .arg(shareText(compared.failed(), compared.size()),
                          shareText(reading.survey.failed(), reading.survey.size()));
    }
    differences_->setText(lines.join('\n'));
}

} // namespace seedscope

#include "app/studio/tuning/goal_card.h"

#include "genlib/explore/aim.h"
#include "widgets/chrome/controls.h"
#include "widgets/params/setting_text.h"
#include "widgets/plots/metric_text.h"
#include "widgets/theme/icons.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

namespace seedscope {
namespace {

constexpr int barSteps = 1000;

QString endText(const Metric& metric, double value) {
    return std::isinf(value) ? QString() : typedText(value, metric.unit);
}

QToolButton* removeButton(const char* id, const QString& tip) {
    auto* button = new QToolButton;
    button->setObjectName(id);
    setRole(button, "tight");
    button->setIcon(themedIcon("close", &Theme::muted));
    button->setIconSize({14, 14});
    button->setToolTip(tip);
    return button;
}

QToolButton* menuButton(const QString& text, const std::function<void(QMenu&)>& fill) {
    auto* button = new QToolButton;
    auto* menu = new QMenu(button);
    menu->setToolTipsVisible(true);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] { fill(*menu); });
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setText(text);
    return button;
}

} // namespace

GoalCard::GoalCard(const Generator& generator)
    : generator_(generator), title_(new QLineEdit), share_(plainLabel()), bar_(new QProgressBar),
      targets_(column(nullptr, 3)), complaint_(confinedLabel("error")),
      misses_(new QPushButton(tr("Misses"))), tune_(new QPushButton(tr("Tune…"))) {
    setRole(this, "card");
    title_->setObjectName("goal.name");
    title_->setAccessibleName(tr("Name of the goal"));
    title_->setMaxLength(80);
    setRole(title_, "cardTitle");
    connect(title_, &QLineEdit::editingFinished, this, [this] {
        const QString typed = title_->text().trimmed();
        title_->setText(name_);
        title_->clearFocus();
        if (!typed.isEmpty() && typed != name_) {
            emit renamed(typed);
        }
    });
    share_->setObjectName("goal.share");
    complaint_->setObjectName("goal.complaint");
    bar_->setRange(0, barSteps);
    bar_->setTextVisible(false);
    complaint_->hide();
    QToolButton* remove = removeButton("goal.remove", tr("Remove this goal"));
    connect(remove, &QToolButton::clicked, this, &GoalCard::removed);

    QToolButton* add = menuButton(tr("Target"), [this](QMenu& menu) { offerMetrics(menu); });
    add->setObjectName("goal.add");
    add->setIcon(themedIcon("add"));
    add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    add->setToolTip(tr("Add a range that a metric should fall in"));
    misses_->setObjectName("goal.misses");
    misses_->setToolTip(tr("Show the seeds that miss this goal"));
    connect(misses_, &QPushButton::clicked, this, &GoalCard::wantsMisses);
    tune_->setObjectName("goal.tune");
    tune_->setToolTip(tr("Move parameters until the seeds meet this goal"));
    connect(tune_, &QPushButton::clicked, this, &GoalCard::wantsTuning);

    QBoxLayout* heading = row(nullptr, 6);
    heading->addWidget(title_, 1);
    heading->addWidget(share_);
    heading->addWidget(remove);
    QBoxLayout* buttons = row();
    buttons->addWidget(add);
    buttons->addStretch();
    buttons->addWidget(misses_);
    buttons->addWidget(tune_);
    QBoxLayout* lines = column(this, 6);
    lines->setContentsMargins(8, 6, 8, 8);
    lines->addLayout(heading);
    lines->addWidget(bar_);
    lines->addLayout(targets_);
    lines->addWidget(complaint_);
    lines->addLayout(buttons);
}

void GoalCard::setGoal(const QString& name, const Goal& goal) {
    if (name == name_ && goal == goal_) {
        return;
    }
    name_ = name;
    goal_ = goal;
    title_->setText(name);
    title_->setCursorPosition(0);
    complaint_->hide();
    const auto keyOfRow = [](const TargetRow& row) { return row.metric->key; };
    if (!std::ranges::equal(rows_, goal, {}, keyOfRow, &Goal::value_type::first)) {
        clear(targets_);
        rows_.clear();
        for (const auto& [key, range] : goal) {
            findMetric(generator_, key).map([this](std::size_t i) {
                addRow(generator_.metrics[i]);
            });
        }
    }
    for (const TargetRow& row : rows_) {
        const Range range = goal.at(row.metric->key);
        row.least->setText(endText(*row.metric, range.least));
        row.most->setText(endText(*row.metric, range.most));
    }
    misses_->setEnabled(!goal.empty());
    tune_->setEnabled(!goal.empty());
}

void GoalCard::addRow(const Metric& metric) {
    const QString label = QString::fromStdString(metric.label);
    const auto entry = [&](const char* id, const QString& what) {
        auto* field = new QLineEdit;
        field->setObjectName(id);
        field->setAccessibleName(what.arg(label));
        field->setToolTip(what.arg(label));
        field->setPlaceholderText(tr("any"));
        field->setAlignment(Qt::AlignRight);
        field->setFixedSize(52, 24);
        return field;
    };
    const TargetRow added =
        rows_.emplace_back(&metric, entry("least", tr("%1, at least")),
                           entry("most", tr("%1, at most")), plainLabel({}, "small"));
    for (QLineEdit* field : {added.least, added.most}) {
        connect(field, &QLineEdit::editingFinished, this, [this, added, field] {
            if (field->isModified()) {
                readRow(added);
            }
        });
    }
    QToolButton* remove = removeButton("remove", tr("Remove this target"));
    connect(remove, &QToolButton::clicked, this, [this, &metric] {
        Goal goal = goal_;
        goal.erase(metric.key);
        emit edited(goal);
    });
    QLabel* name = confinedLabel();
    name->setText(label);
    name->setToolTip(plainTip(QString::fromStdString(metric.key + ": " + metric.help)));
    added.share->setObjectName("share");
    QBoxLayout* words = column(nullptr, 0);
    words->addWidget(name);
    words->addWidget(added.share);

    auto* line = new QWidget;
    line->setObjectName("target." + QString::fromStdString(metric.key));
    QBoxLayout* cells = row(line, 4);
    cells->addLayout(words, 1);
    cells->addWidget(added.least);
    cells->addWidget(plainLabel("–", "muted"));
    cells->addWidget(added.most);
    cells->addWidget(remove);
    targets_->addWidget(line);
}

void GoalCard::readRow(const TargetRow& row) {
    const auto typed = [&row](const QLineEdit* field) {
        const QString text = field->text().trimmed();
        const bool bare = row.metric->unit == shareUnit && !text.isEmpty() && !text.endsWith('%');
        return bare ? text + '%' : text;
    };
    const auto endOf = [&](const QLineEdit* field) {
        return parseTargetRange(typed(field).toStdString());
    };
    const Result<Range> least = endOf(row.least);
    const Result<Range> most = endOf(row.most);
    // One end that passes the other pushes it along, since the other is usually typed next.
    if (least && most && least->least > most->most) {
        row.least->isModified() ? row.most->setText(row.least->text())
                                : row.least->setText(row.most->text());
    }
    const Result<Range> range =
        parseTargetRange((typed(row.least) + ".." + typed(row.most)).toStdString());
    if (!range) {
        complain(tr("%1 needs a number at one end or both, with a point for decimals.")
                     .arg(QString::fromStdString(row.metric->label)));
        return;
    }
    complaint_->hide();
    Goal goal = goal_;
    goal[row.metric->key] = *range;
    emit edited(goal);
}

void GoalCard::offerMetrics(QMenu& menu) {
    menu.clear();
    for (const Metric& metric : generator_.metrics) {
        QAction* item = menu.addAction(plainTitle(QString::fromStdString(metric.label)), this,
                                       [this, &metric] { emit wantsTarget(metric.key); });
        item->setToolTip(plainTip(QString::fromStdString(metric.help)));
        item->setEnabled(!goal_.contains(metric.key));
    }
}

void GoalCard::showRates(const PassRates& rates) {
    if (rates.seeds() == 0 || goal_.empty()) {
        share_->setText("–");
        setRole(share_, "muted");
        share_->setToolTip({});
        bar_->setValue(0);
        for (const TargetRow& row : rows_) {
            row.share->setText("–");
        }
        return;
    }
    const double share = static_cast<double>(rates.matches()) / static_cast<double>(rates.seeds());
    const bool met = share >= Aim().share;
    share_->setText((met ? "✓ " : "") + shareText(rates.matches(), rates.seeds()));
    share_->setToolTip(
        tr("%L1 of %L2 seeds meet every target").arg(rates.matches()).arg(rates.seeds()));
    setRole(share_, met ? "good" : "strong");
    bar_->setValue(static_cast<int>(share * barSteps));
    for (std::size_t i = 0; i < std::min(rows_.size(), rates.parts().size()); ++i) {
        rows_[i].share->setText(
            tr("%1 pass").arg(shareText(rates.parts()[i].passed, rates.seeds())));
    }
}

void GoalCard::complain(const QString& text) {
    complaint_->setText(text);
    complaint_->show();
}

void GoalCard::startTyping(const std::string& metric) {
    for (const TargetRow& row : rows_) {
        if (row.metric->key == metric) {
            row.least->setFocus();
            row.least->selectAll();
        }
    }
}

void GoalCard::startRenaming() {
    title_->setFocus();
    title_->selectAll();
}

} // namespace seedscope

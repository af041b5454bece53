#include "app/studio/tuning/tune_dialog.h"

#include "app/studio/design/document.h"
#include "genlib/core/parallel.h"
#include "widgets/chrome/controls.h"
#include "widgets/params/setting_text.h"
#include "widgets/plots/metric_text.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>

namespace seedscope {
namespace {

constexpr int knobColumns = 3;

QString percentOf(double share) {
    return shareText(std::lround(share * Tuning::freshSeeds), Tuning::freshSeeds);
}

QWidget* tableOf(const Tuning& tuning) {
    auto* card = new QFrame;
    setRole(card, "card");
    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(12, 10, 12, 10);
    grid->setHorizontalSpacing(28);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(0, 1);
    const auto addLine = [grid](const QStringList& cells, const char* role, const char* lastRole) {
        const int line = grid->rowCount();
        for (int i = 0; i < cells.size(); ++i) {
            grid->addWidget(plainLabel(cells[i], i == 2 ? lastRole : role), line, i,
                            Qt::AlignBottom | (i == 0 ? Qt::AlignLeft : Qt::AlignRight));
        }
    };
    addLine({TuneDialog::tr("On %L1 seeds that it was not tuned on").arg(Tuning::freshSeeds),
             TuneDialog::tr("Before"), TuneDialog::tr("After")},
            "small", "small");
    for (std::size_t i = 0; i < tuning.after.targets.size(); ++i) {
        const Standing::Target& target = tuning.after.targets[i];
        const Metric& metric = tuning.recipe.generator->metrics[target.metric];
        addLine({QString::fromStdString(metric.label) + "  " + rangeText(metric, target.range),
                 percentOf(tuning.before.targets[i].share), percentOf(target.share)},
                "", target.met ? "good" : "strong");
    }
    if (tuning.before.failed + tuning.after.failed > 0) {
        addLine({TuneDialog::tr("Seeds that fail"), QString::number(tuning.before.failed),
                 QString::number(tuning.after.failed)},
                "", "strong");
    }
    if (!tuning.changes.empty()) {
        addLine({TuneDialog::tr("Parameters")}, "small", "small");
        grid->setRowMinimumHeight(grid->rowCount() - 1, 24);
    }
    for (const auto& [param, from, to] : tuning.changes) {
        addLine({nameOf(param), settingText(param, from), settingText(param, to)}, "", "changed");
    }
    return card;
}

} // namespace

TuneDialog::TuneDialog(Document& document, const QString& name, const Goal& goal, QWidget* parent)
    : QDialog(parent), document_(document), recipe_(document.recipe()), aim_{goal},
      share_(new QLineEdit), busy_(new QProgressBar), status_(confinedLabel()), outcome_(column()),
      run_(new QPushButton), apply_(new QPushButton(tr("Apply"))) {
    setWindowTitle(tr("Tune"));
    setAttribute(Qt::WA_DeleteOnClose);
    QLabel* title = confinedLabel("title");
    title->setText(tr("Tune toward “%1”").arg(name));
    busy_->setRange(0, 0);
    status_->setObjectName("tune.status");
    run_->setObjectName("tune.run");
    apply_->setObjectName("tune.apply");
    auto* cancel = new QPushButton(tr("Cancel"));
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(apply_, &QPushButton::clicked, this, &TuneDialog::apply);
    connect(run_, &QPushButton::clicked, this, [this] {
        if (phase_ != Phase::Running) {
            start();
            return;
        }
        enough_ = true;
        status_->setText(tr("Judging the best so far…"));
    });

    QBoxLayout* buttons = row(nullptr, 6);
    buttons->addStretch();
    for (QPushButton* button : {cancel, run_, apply_}) {
        buttons->addWidget(button);
    }
    QBoxLayout* lines = column(this, 12);
    lines->setContentsMargins(18, 16, 18, 16);
    lines->setSizeConstraint(QLayout::SetFixedSize);
    lines->addWidget(title);
    lines->addWidget(choices_ = makeChoices());
    lines->addWidget(busy_);
    lines->addWidget(status_);
    lines->addLayout(outcome_);
    lines->addLayout(buttons);
    enter(Phase::Choosing);
}

QWidget* TuneDialog::makeChoices() {
    share_->setObjectName("tune.share");
    share_->setAccessibleName(tr("Percentage of seeds"));
    share_->setText(QString::number(100 * aim_.share));
    share_->setAlignment(Qt::AlignRight);
    share_->setFixedWidth(52);
    QBoxLayout* wanted = row(nullptr, 6);
    wanted->addWidget(plainLabel(tr("Until")));
    wanted->addWidget(share_);
    wanted->addWidget(plainLabel(tr("% of seeds meet it, move these as little as it takes:")), 1);

    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(18);
    grid->setVerticalSpacing(6);
    const std::vector<Knob> knobs = knobsOf(recipe_, assets_);
    const int lines = (static_cast<int>(knobs.size()) + knobColumns - 1) / knobColumns;
    for (int i = 0; i < std::ssize(knobs); ++i) {
        const Param& param = knobs[i].param();
        auto* box = new QCheckBox(plainTitle(nameOf(param)));
        box->setObjectName("vary." + QString::fromStdString(param.key));
        box->setToolTip(plainTip(QString::fromStdString(param.help)));
        box->setChecked(isUsuallyTuned(knobs[i]));
        grid->addWidget(box, i % lines, i / lines);
        knobs_.emplace_back(knobs[i], box);
    }
    auto* toggle = new QPushButton(tr("All or None"));
    toggle->setAutoDefault(false);
    connect(toggle, &QPushButton::clicked, this, [this] {
        const bool any =
            std::ranges::any_of(knobs_, [](const auto& knob) { return knob.second->isChecked(); });
        for (const auto& [knob, box] : knobs_) {
            box->setChecked(!any);
        }
    });
    wanted->addWidget(toggle);

    auto* choices = new QWidget;
    choices->setMinimumWidth(520);
    QBoxLayout* layout = column(choices, 10);
    layout->addLayout(wanted);
    layout->addLayout(grid);
    return choices;
}

void TuneDialog::start() {
    std::vector<Knob> knobs;
    for (const auto& [knob, box] : knobs_) {
        if (box->isChecked()) {
            knobs.push_back(knob);
        }
    }
    const Result<double> share = parseAimedShare(share_->text().remove('%').toStdString() + '%');
    if (!share || knobs.empty()) {
        enter(Phase::Choosing,
              share ? tr("Tick at least one parameter.") : tr("Give a share from 1 to 100."),
              "error");
        return;
    }
    aim_.share = *share;
    enough_ = false;
    enter(Phase::Running, tr("Measuring the recipe as it is…"));
    job_.request([this, knobs, aim = aim_](const std::stop_token& stop) {
        const auto report = [this, stop](const TuneProgress& progress) {
            QMetaObject::invokeMethod(this, [this, stop, progress] {
                if (!stop.stop_requested() && !enough_) {
                    showProgress(progress);
                }
            });
            return !enough_;
        };
        const Workbench bench{assets_, availableThreads(), stop};
        return [this, outcome = tune(recipe_, aim, knobs, bench, report)] { showOutcome(outcome); };
    });
}

void TuneDialog::showProgress(const TuneProgress& progress) {
    status_->setText(tr("%1 recipes tried. In the best so far, %2 of seeds meet it.")
                         .arg(progress.tried)
                         .arg(percentOf(progress.best.share)));
}

void TuneDialog::showOutcome(const Result<Tuning>& outcome) {
    if (!outcome) {
        enter(Phase::Choosing, QString::fromStdString(outcome.error().message), "error");
        return;
    }
    tuning_ = *outcome;
    const QString verdict =
        enough_                    ? tr("Stopped where %1 of seeds meet it.")
        : !outcome->after.met      ? tr("The nearest that it came is %1 of seeds. Widen a "
                                             "target, or let more parameters move.")
        : outcome->changes.empty() ? tr("%1 of seeds meet it already.")
                                   : tr("%1 of seeds meet it with these values.");
    enter(outcome->changes.empty() ? Phase::Choosing : Phase::Done,
          verdict.arg(percentOf(outcome->after.share)), outcome->after.met ? "good" : "strong");
    QWidget* table = tableOf(*outcome);
    outcome_->addWidget(table);
    // It grows downward, which on a small screen would take its buttons out of sight.
    table->show();
    layout()->activate();
    const QRect room = screen()->availableGeometry();
    if (const int excess = frameGeometry().bottom() - room.bottom(); excess > 0) {
        move(x(), std::max(room.top(), y() - excess));
    }
}

void TuneDialog::apply() {
    if (tuning_) {
        Recipe recipe = document_.recipe();
        for (const Tuning::Move& move : tuning_->changes) {
            recipe.values[move.param.key] = move.to;
        }
        document_.edit(std::move(recipe), tr("Tune"));
    }
    accept();
}

void TuneDialog::enter(Phase phase, const QString& status, const char* role) {
    phase_ = phase;
    clear(outcome_);
    choices_->setEnabled(phase != Phase::Running);
    busy_->setVisible(phase == Phase::Running);
    status_->setText(status);
    status_->setVisible(!status.isEmpty());
    setRole(status_, role);
    run_->setText(phase == Phase::Running ? tr("Stop")
                  : phase == Phase::Done  ? tr("Tune Again")
                                          : tr("Tune"));
    setRole(run_, phase == Phase::Choosing ? "primary" : "");
    setRole(apply_, "primary");
    apply_->setVisible(phase == Phase::Done);
    QPushButton* next = phase == Phase::Done ? apply_ : run_;
    next->setDefault(true);
    next->setFocus();
}

} // namespace seedscope

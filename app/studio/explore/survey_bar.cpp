#include "app/studio/explore/survey_bar.h"

#include "app/studio/explore/surveyor.h"
#include "widgets/chrome/controls.h"
#include "widgets/plots/metric_text.h"
#include "widgets/theme/icons.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QToolButton>

namespace seedscope {
namespace {

QString durationText(double seconds) {
    return seconds < 90 ? QObject::tr("%1 s").arg(std::ceil(seconds))
                        : QObject::tr("%1 min").arg(std::round(seconds / 60));
}

} // namespace

SurveyBar::SurveyBar()
    : choice_(new QComboBox), bar_(new QProgressBar), progress_(plainLabel({}, "small")) {
    choice_->setObjectName("survey.seeds");
    choice_->setEditable(true);
    choice_->setInsertPolicy(QComboBox::NoInsert);
    choice_->setCompleter(nullptr);
    choice_->setFixedWidth(128);
    choice_->setToolTip(tr("How many seeds to try, or a range such as 5000..9000"));
    for (const int count : {1'000, 10'000, 100'000, 1'000'000}) {
        choice_->addItem(countText(count));
    }
    connect(choice_, &QComboBox::activated, this, &SurveyBar::readSeeds);
    connect(choice_->lineEdit(), &QLineEdit::editingFinished, this, &SurveyBar::readSeeds);
    setSeeds({1, 10'000});

    pause_ = makeAction(this, {"survey.pause", tr("Pause"), "pause", {Qt::Key_P}}, [this] {
        pause_->setIcon(themedIcon(pause_->isChecked() ? "play" : "pause"));
    });
    pause_->setCheckable(true);
    progress_->setObjectName("survey.progress");
    progress_->setFixedWidth(230);
    bar_->setTextVisible(false);
    bar_->setFixedWidth(230);

    QBoxLayout* progress = column(nullptr, 2);
    progress->addWidget(progress_);
    progress->addWidget(bar_);
    QBoxLayout* layout = row(this, 6);
    layout->addWidget(plainLabel(tr("Seeds"), "muted"));
    layout->addWidget(choice_);
    layout->addWidget(toolButton(pause_));
    layout->addLayout(progress);
}

void SurveyBar::setSeeds(SeedRange seeds) {
    const QString text = seeds.first == 1 ? countText(seeds.last)
                                          : QString("%1..%2").arg(seeds.first).arg(seeds.last);
    choice_->setCurrentIndex(choice_->findText(text));
    choice_->setEditText(text);
    if (std::exchange(seeds_, seeds) != seeds) {
        emit seedsChanged();
    }
}

void SurveyBar::readSeeds() {
    const Result<SeedRange> seeds = parseSurveyRange(choice_->currentText().toStdString());
    setSeeds(seeds.value_or(seeds_));
    if (!seeds) {
        emit refused(QString::fromStdString(seeds.error().message));
    }
}

void SurveyBar::showProgress(const Surveyor& surveyor) {
    const auto all = static_cast<int>(surveyor.seeds().size());
    const auto done = static_cast<int>(surveyor.survey().size());
    bar_->setRange(0, all);
    bar_->setValue(done);
    QStringList parts{done == all ? tr("All %1 tried").arg(countText(all))
                                  : tr("%1 tried").arg(countText(done))};
    if (pause_->isChecked() && done < all) {
        parts << tr("paused");
    } else if (const double rate = surveyor.rate(); rate > 0) {
        parts << tr("%1/s").arg(valueText({}, rate, 2));
        if (done < all) {
            parts << tr("%1 left").arg(durationText((all - done) / rate));
        }
    }
    progress_->setText(parts.join(" · "));
}

} // namespace seedscope

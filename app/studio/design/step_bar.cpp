#include "app/studio/design/step_bar.h"

#include "genlib/core/generator.h"
#include "widgets/chrome/controls.h"
#include "widgets/chrome/slider.h"
#include "widgets/theme/icons.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace seedscope {
namespace {

// A whole animation takes about this long, however many steps it has.
constexpr int playMilliseconds = 4000;
constexpr int shortestBeat = 16;
constexpr int longestBeat = 450;

} // namespace

StepBar::StepBar() : slider_(new Slider), caption_(plainLabel({}, "muted")) {
    const auto nudge = [this](int by) {
        setPlaying(false);
        slider_->setValue(slider_->value() + by);
    };
    actions_ = {makeAction(this, {"steps.play", tr("Play the Steps"), "play", {Qt::Key_Space}},
                           [this] { setPlaying(!beat_.isActive()); }),
                makeAction(this, {"steps.back", tr("Previous Step"), {}, {Qt::Key_Comma}},
                           [nudge] { nudge(-1); }),
                makeAction(this, {"steps.forward", tr("Next Step"), {}, {Qt::Key_Period}},
                           [nudge] { nudge(1); })};
    slider_->setObjectName("steps");
    slider_->setAccessibleName(tr("Step"));
    slider_->setRange(0, 0);
    caption_->setObjectName("stepCaption");
    caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(slider_, &Slider::sliderPressed, this, [this] { setPlaying(false); });
    connect(slider_, &Slider::valueChanged, this, [this] {
        showCaption();
        emit stepChanged();
    });
    connect(&beat_, &QTimer::timeout, this, &StepBar::advance);

    QBoxLayout* layout = row(this, 10);
    layout->addWidget(toolButton(actions_.front()));
    layout->addWidget(slider_, 3);
    layout->addWidget(caption_, 2);
}

void StepBar::setSteps(std::vector<std::string> captions) {
    captions_ = std::move(captions);
    const bool atEnd = step() == RunOptions::lastStep;
    const QSignalBlocker quiet(slider_);
    slider_->setMaximum(std::max(static_cast<int>(captions_.size()) - 1, 0));
    if (atEnd) {
        slider_->setValue(slider_->maximum());
    }
    showCaption();
}

int StepBar::step() const {
    return slider_->value() == slider_->maximum() ? RunOptions::lastStep : slider_->value();
}

void StepBar::setStep(int step) {
    setPlaying(false);
    captions_.clear();
    slider_->setMaximum(step + 1);
    slider_->setValue(step);
}

void StepBar::skipToEnd() {
    setPlaying(false);
    slider_->setValue(slider_->maximum());
}

void StepBar::setPlaying(bool playing) {
    actions_.front()->setIcon(themedIcon(playing ? "pause" : "play"));
    if (!playing) {
        beat_.stop();
        return;
    }
    if (step() == RunOptions::lastStep) {
        slider_->setValue(0);
    }
    beat_.start(std::clamp(playMilliseconds / (slider_->maximum() + 1), shortestBeat, longestBeat));
}

void StepBar::advance() {
    slider_->setValue(slider_->value() + 1 + slider_->maximum() * shortestBeat / playMilliseconds);
    if (step() == RunOptions::lastStep) {
        setPlaying(false);
    }
}

void StepBar::showCaption() {
    const int shown = slider_->value();
    caption_->setText(captions_.empty()
                          ? QString()
                          : QString::fromStdString(fmt::format(
                                "{}/{}  {}", shown + 1, captions_.size(), captions_[shown])));
}

} // namespace seedscope

#include "app/studio/capture/capture_form.h"

#include "app/studio/capture/expectation.h"
#include "widgets/chrome/controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace seedscope {

CaptureForm::CaptureForm(const CaptureDraft& draft)
    : isOfRun_(draft.capture.view.workspace == "debug"), note_(new QPlainTextEdit),
      expecting_(new QWidget),
      expectation_(new QLineEdit(QString::fromStdString(draft.expectation))),
      state_(confinedLabel("advice")),
      withSeed_(makeSwitch("capture.seed", tr("The seed that Design shows"))),
      withAssets_(makeSwitch("capture.assets", tr("Assets, so that it replays anywhere"))),
      withStreams_(makeSwitch("capture.streams", tr("The run"))),
      withNames_(makeSwitch("capture.names", tr("Peer names"))),
      withScreenshot_(makeSwitch("capture.screenshot", tr("The screenshot"))),
      seconds_(new QComboBox) {
    note_->setObjectName("capture.note");
    note_->setAccessibleName(tr("Note"));
    note_->setPlaceholderText(tr("What is wrong? Enter saves."));
    note_->setTabChangesFocus(true);
    note_->setMinimumHeight(90);
    note_->installEventFilter(this);
    expectation_->setObjectName("capture.expectation");
    expectation_->setAccessibleName(tr("Expectation"));
    state_->setObjectName("capture.state");
    state_->setAlignment(Qt::AlignTop);
    state_->setMinimumHeight(48);
    seconds_->setObjectName("capture.seconds");
    seconds_->setAccessibleName(tr("Seconds to keep"));
    withAssets_->setToolTip(plainTip(tr("Without them, the result still has the tiles of the rooms "
                                        "that were placed, and their tilesets.")));
    setFocusProxy(note_);

    QBoxLayout* expecting = column(expecting_, 4);
    expecting->addWidget(plainLabel(tr("Expectation"), "strong"));
    expecting->addWidget(expectation_);
    expecting->addWidget(state_);
    QBoxLayout* run = row(nullptr, 8);
    run->addWidget(withStreams_);
    run->addWidget(seconds_, 1);
    QBoxLayout* layout = column(this, 8);
    layout->addWidget(plainLabel(tr("Note"), "strong"));
    layout->addWidget(note_, 1);
    layout->addWidget(expecting_);
    layout->addWidget(plainLabel(tr("Include"), "strong"));
    layout->addWidget(withSeed_);
    layout->addWidget(withAssets_);
    layout->addLayout(run);
    layout->addWidget(withNames_);
    layout->addWidget(withScreenshot_);

    // What is on screen is what the capture is of. The other workspace's part is a choice.
    withSeed_->setChecked(!isOfRun_);
    withSeed_->setVisible(isOfRun_ && (draft.makeSeed || draft.capture.seed));
    withAssets_->hide();
    withStreams_->setEnabled(!isOfRun_);
    for (QWidget* part : QList<QWidget*>{withStreams_, seconds_, withNames_}) {
        part->setVisible(draft.streams.has_value());
    }
    if (draft.streams) {
        offerSeconds(*draft.streams);
    }
    connect(expectation_, &QLineEdit::textChanged, this, &CaptureForm::showChoices);
    connect(seconds_, &QComboBox::currentIndexChanged, this, &CaptureForm::switched);
    connect(this, &CaptureForm::switched, this, &CaptureForm::showChoices);
    showChoices();
}

QCheckBox* CaptureForm::makeSwitch(const char* id, const QString& title) {
    auto* box = new QCheckBox(title);
    box->setObjectName(id);
    box->setChecked(true);
    connect(box, &QCheckBox::toggled, this, &CaptureForm::switched);
    return box;
}

void CaptureForm::offerSeconds(const StreamOffer& offer) {
    const double usual = StreamChoices().seconds;
    if (offer.hasRange) {
        seconds_->addItem(tr("The range on the timeline"), usual);
        return;
    }
    for (const double seconds : {5.0, 10.0, usual, 60.0, 120.0, 300.0}) {
        if (seconds >= offer.secondsAvailable) {
            seconds_->addItem(tr("All %1 seconds").arg(std::ceil(offer.secondsAvailable)), seconds);
            break;
        }
        seconds_->addItem(tr("The last %1 seconds").arg(seconds), seconds);
    }
    const int index = seconds_->findData(usual);
    seconds_->setCurrentIndex(index >= 0 ? index : seconds_->count() - 1);
}

CaptureChoices CaptureForm::choices() const {
    return {.note = note_->toPlainText().trimmed().toStdString(),
            .expectation = isReadable_ ? expectation_->text().trimmed().toStdString() : "",
            .seed = withSeed_->isChecked(),
            .assets = withAssets_->isChecked(),
            .screenshot = withScreenshot_->isChecked(),
            .streams = withStreams_->isChecked(),
            .peerNames = withNames_->isChecked(),
            .seconds = seconds_->currentData().toDouble()};
}

void CaptureForm::setSeed(const CapturedSeed& seed) {
    if (seed_) {
        return; // the first is the one with all its assets
    }
    seed_ = seed;
    const std::vector<Metric>& metrics = seed.recipe.generator->metrics;
    const bool isDungeon = std::ranges::count(metrics, "unreachable", &Metric::key) > 0;
    expectation_->setPlaceholderText(
        tr("Such as %1")
            .arg(seed.digest.empty() || metrics.empty() ? "!failed"
                 : isDungeon                            ? "unreachable == 0"
                             : QString::fromStdString(metrics.front().key + " > 0")));
    showChoices();
}

void CaptureForm::showChoices() {
    const bool hasSeed = withSeed_->isChecked();
    expecting_->setVisible(hasSeed);
    withAssets_->setVisible(hasSeed && seed_ && !seed_->recipe.heldAssets.empty());
    seconds_->setEnabled(withStreams_->isChecked());
    withNames_->setEnabled(withStreams_->isChecked());

    const QString text = expectation_->text().trimmed();
    if (seed_ && !text.isEmpty()) {
        isReadable_ = showExpectation(*state_, text, *seed_);
    } else {
        isReadable_ = true;
        setRole(state_, "advice");
        state_->setText(tr("Optional: what should hold once this is fixed. A replay checks it."));
    }
    setRole(expectation_, isReadable_ ? "" : "error");
}

bool CaptureForm::checkExpectation() {
    if (isReadable_ || !withSeed_->isChecked()) {
        return true;
    }
    expectation_->setFocus();
    return false;
}

bool CaptureForm::eventFilter(QObject*, QEvent* event) {
    const auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key == nullptr || (key->key() != Qt::Key_Return && key->key() != Qt::Key_Enter) ||
        key->modifiers().testFlag(Qt::ShiftModifier)) {
        return false;
    }
    emit finished();
    return true;
}

} // namespace seedscope

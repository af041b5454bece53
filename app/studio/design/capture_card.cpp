#include "app/studio/design/capture_card.h"

#include "app/studio/capture/expectation.h"
#include "app/studio/capture/wording.h"
#include "widgets/chrome/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace seedscope {

CaptureCard::CaptureCard()
    : source_(confinedLabel("small")), note_(confinedLabel()), expectation_(confinedLabel("muted")),
      state_(confinedLabel()), back_(new QPushButton(tr("Back to the Captured Seed"))) {
    setObjectName("captured");
    note_->setObjectName("captured.note");
    expectation_->setObjectName("captured.expectation");
    state_->setObjectName("captured.state");
    back_->setObjectName("captured.back");
    note_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    connect(back_, &QPushButton::clicked, this, &CaptureCard::wantsCaptured);
    setRole(this, "card");
    QBoxLayout* layout = column(this, 5);
    layout->setContentsMargins(10, 8, 10, 10);
    for (QWidget* part : QList<QWidget*>{source_, note_, expectation_, state_, back_}) {
        layout->addWidget(part);
    }
}

void CaptureCard::setDocument(const Document& document) {
    setVisible(document.origin() != nullptr);
    expected_.clear();
    if (!document.origin()) {
        return;
    }
    const Capture& capture = document.origin()->capture;
    source_->setText(tr("Captured %1").arg(whenAndBy(capture)));
    note_->setText(noteOf(capture));
    setRole(note_, capture.note.empty() ? "muted" : "");
    expected_ = QString::fromStdString(capture.seed->expectation);
    expectation_->setText(tr("Expected: %1").arg(expected_));
    expectation_->setVisible(!expected_.isEmpty());
    state_->setVisible(!expected_.isEmpty());
    back_->setVisible(!document.isAsCaptured());
    if (document.isAsCaptured() && !expected_.isEmpty()) {
        showExpectation(*state_, expected_, *capture.seed); // a step midway measures nothing
    }
}

void CaptureCard::setResult(const Recipe& recipe, std::span<const double> metrics) {
    if (!expected_.isEmpty()) {
        showExpectation(*state_, expected_, *recipe.generator, {recipe.seed, metrics});
    }
}

} // namespace seedscope

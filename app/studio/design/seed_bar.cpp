#include "app/studio/design/seed_bar.h"

#include "genlib/formats/link.h"
#include "widgets/chrome/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRandomGenerator>
#include <QToolButton>

namespace seedscope {

SeedBar::SeedBar() : entry_(new QLineEdit) {
    // Short enough to read out to a colleague.
    constexpr int randomSeeds = 100'000'000;
    actions_ = {makeAction(this, {"seed.previous", tr("Previous Seed"), "previous", {Qt::Key_P}},
                           [this] { emit chosen(seed_ - 1); }),
                makeAction(this, {"seed.next", tr("Next Seed"), "next", {Qt::Key_N}},
                           [this] { emit chosen(seed_ + 1); }),
                makeAction(this, {"seed.random", tr("Random Seed"), "dice", {Qt::Key_R}}, [this] {
                    emit chosen(QRandomGenerator::global()->bounded(randomSeeds));
                })};
    entry_->setObjectName("seed");
    entry_->setAccessibleName(tr("Seed"));
    entry_->setToolTip(tr("A number, any other text, or a seed link"));
    entry_->setAlignment(Qt::AlignCenter);
    entry_->setFixedWidth(184);
    connect(entry_, &QLineEdit::editingFinished, this, &SeedBar::enterTyped);

    QBoxLayout* layout = row(this, 2);
    layout->addWidget(plainLabel(tr("Seed"), "muted"));
    layout->addSpacing(4);
    layout->addWidget(toolButton(actions_[0]));
    layout->addWidget(entry_);
    layout->addWidget(toolButton(actions_[1]));
    layout->addWidget(toolButton(actions_[2]));
}

void SeedBar::setSeed(Seed seed) {
    seed_ = seed;
    entry_->setText(QString::number(seed));
    actions_[0]->setEnabled(seed > 0);
    actions_[1]->setEnabled(seed < std::numeric_limits<Seed>::max());
}

void SeedBar::enterTyped() {
    if (!entry_->isModified()) {
        return;
    }
    const QString typed = entry_->text().trimmed();
    setSeed(seed_);
    entry_->clearFocus();
    // The link may have been pasted after the old number.
    if (const qsizetype link = typed.indexOf(QString::fromUtf8(linkScheme), 0, Qt::CaseInsensitive);
        link >= 0) {
        emit linkEntered(typed.mid(link));
    } else if (!typed.isEmpty()) {
        emit chosen(parseSeed(typed.toStdString()));
    }
}

} // namespace seedscope

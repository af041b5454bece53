#include "app/studio/explore/bin_card.h"

#include "app/studio/explore/seed_pictures.h"
#include "widgets/chrome/controls.h"

#include <QBoxLayout>
#include <QLabel>

namespace seedscope {

BinCard::BinCard(SeedPictures& pictures, QWidget* parent)
    : QFrame(parent), pictures_(pictures), picture_(new QLabel), names_(plainLabel({}, "advice")),
      values_(plainLabel({}, "fact")) {
    setRole(this, "floating");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    picture_->setObjectName("picture");
    picture_->setFixedSize(pictureSize);
    values_->setObjectName("values");
    values_->setAlignment(Qt::AlignRight);
    QBoxLayout* facts = row(nullptr, 12);
    facts->addWidget(names_);
    facts->addWidget(values_, 1);
    QBoxLayout* layout = column(this, 6);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addWidget(picture_, 0, Qt::AlignHCenter);
    layout->addLayout(facts);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    connect(&pictures, &SeedPictures::arrived, this, &BinCard::showPicture);
    hide();
}

void BinCard::showBin(const PointedBin& bin) {
    example_ = bin.example;
    if (bin.facts.empty()) {
        hide();
        return;
    }
    QStringList names;
    QStringList values;
    for (const Fact& fact : bin.facts) {
        names << fact.name;
        values << fontMetrics().elidedText(fact.value.simplified(), Qt::ElideRight, 220);
    }
    names_->setText(names.join('\n'));
    values_->setText(values.join('\n'));
    picture_->setVisible(example_.has_value());
    showPicture();
    layout()->activate();

    constexpr int gap = 18;
    const QPoint pointer = parentWidget()->mapFromGlobal(bin.onScreen);
    const QSize room = parentWidget()->size() - size();
    move(pointer.x() + gap <= room.width() ? pointer.x() + gap : pointer.x() - gap - width(),
         std::min(pointer.y() + gap, room.height()));
    raise();
    show();
}

void BinCard::showPicture() {
    if (example_) {
        const qreal ratio = devicePixelRatioF();
        pictures_.want({*example_}, pictureSize * ratio);
        QPixmap pixmap = QPixmap::fromImage(pictures_.of(*example_));
        pixmap.setDevicePixelRatio(ratio);
        picture_->setPixmap(pixmap);
    }
}

} // namespace seedscope

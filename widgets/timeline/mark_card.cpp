#include "widgets/timeline/mark_card.h"

#include "widgets/chrome/controls.h"
#include "widgets/timeline/lane_tips.h"

#include <QBoxLayout>
#include <QLabel>

namespace seedscope {
namespace {

constexpr QSize largestPicture(280, 180);
constexpr int margin = 10;

} // namespace

MarkCard::MarkCard()
    : caption_(confinedLabel("small")), text_(confinedLabel()), picture_(new QLabel) {
    setObjectName("mark");
    setRole(this, "card");
    setFixedWidth(largestPicture.width() + 2 * margin + 2);
    setAttribute(Qt::WA_NoMousePropagation);
    QBoxLayout* layout = column(this, 4);
    layout->setContentsMargins(margin, margin - 2, margin, margin);
    for (QLabel* label : {caption_, text_, picture_}) {
        layout->addWidget(label);
    }
    hide();
}

void MarkCard::setMark(const std::shared_ptr<const protocol::Mark>& mark, const QString& caption) {
    if (std::exchange(mark_, mark) == mark) {
        return;
    }
    if (mark) {
        caption_->setText(caption);
        text_->setText(textOf(*mark));
        QImage picture = pictureOf(*mark, largestPicture * devicePixelRatioF());
        picture.setDevicePixelRatio(devicePixelRatioF());
        picture_->setPixmap(QPixmap::fromImage(picture));
        picture_->setVisible(!picture.isNull());
    }
    setVisible(mark != nullptr);
}

} // namespace seedscope

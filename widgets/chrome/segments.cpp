#include "widgets/chrome/segments.h"

#include "widgets/chrome/controls.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QToolButton>

namespace seedscope {

Segments::Segments(const QStringList& titles) : buttons_(new QButtonGroup(this)) {
    setRole(this, "segments");
    row(this, 2)->setContentsMargins(2, 2, 2, 2);
    for (const QString& title : titles) {
        addSegment(title);
    }
    connect(buttons_, &QButtonGroup::idClicked, this, &Segments::chosen);
}

void Segments::addSegment(const QString& title, const QString& tip) {
    auto* button = new QToolButton;
    button->setText(plainTitle(title));
    button->setToolTip(tip);
    button->setCheckable(true);
    button->setChecked(buttons_->buttons().isEmpty());
    button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    buttons_->addButton(button, static_cast<int>(buttons_->buttons().size()));
    layout()->addWidget(button);
}

int Segments::current() const {
    return buttons_->checkedId();
}

void Segments::setCurrent(int index) {
    buttons_->setExclusive(false);
    for (QAbstractButton* button : buttons_->buttons()) {
        button->setChecked(buttons_->id(button) == index);
    }
    buttons_->setExclusive(true);
}

} // namespace seedscope

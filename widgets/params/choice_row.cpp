#include "widgets/params/choice_row.h"

#include "widgets/chrome/segments.h"

#include <QBoxLayout>
#include <QComboBox>

namespace seedscope {

ChoiceRow::ChoiceRow(const Param& param, const ChoiceParam& type) : ParamRow(param) {
    constexpr qsizetype mostButtons = 3;
    QStringList titles;
    for (const std::string& choice : type.choices) {
        choices_.append(QString::fromStdString(choice));
        titles.append(choices_.back().left(1).toUpper() + choices_.back().mid(1));
    }
    const auto choose = [this](int index) { enter(choices_[index]); };
    if (titles.size() <= mostButtons) {
        besideName()->addWidget(segments_ = new Segments(titles));
        connect(segments_, &Segments::chosen, this, choose);
    } else {
        besideName()->addWidget(list_ = new QComboBox);
        list_->addItems(titles);
        list_->setFixedWidth(168);
        list_->setAccessibleName(QString::fromStdString(param.label));
        connect(list_, &QComboBox::activated, this, choose);
    }
}

void ChoiceRow::display(const Value& value) {
    const auto index = static_cast<int>(choices_.indexOf(QString::fromStdString(toText(value))));
    if (list_ != nullptr) {
        list_->setCurrentIndex(index);
    } else if (index >= 0) {
        segments_->setCurrent(index);
    }
}

} // namespace seedscope

#include "widgets/params/choice_row.h"

#include "widgets/chrome/segments.h"

#include <QBoxLayout>

namespace seedscope {

ChoiceRow::ChoiceRow(const Param& param, const ChoiceParam& type)
    : ParamRow(param), segments_(new Segments) {
    for (const std::string& choice : type.choices) {
        choices_.append(QString::fromStdString(choice));
        segments_->addSegment(choices_.back().left(1).toUpper() + choices_.back().mid(1));
    }
    connect(segments_, &Segments::chosen, this, [this](int index) { enter(choices_[index]); });
    besideName()->addWidget(segments_);
}

void ChoiceRow::display(const Value& value) {
    segments_->setCurrent(
        static_cast<int>(choices_.indexOf(QString::fromStdString(toText(value)))));
}

} // namespace seedscope

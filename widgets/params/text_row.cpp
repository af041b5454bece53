#include "widgets/params/text_row.h"

#include "widgets/chrome/controls.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace seedscope {

TextRow::TextRow(const Param& param) : ParamRow(param), entry_(makeEntry()) {
    entry_->setFixedWidth(168);
    entry_->setToolTip(plainTip(QString::fromStdString(param.allowed())));
    besideName()->addWidget(entry_);
}

void TextRow::display(const Value& value) {
    showText(entry_, QString::fromStdString(toText(value)));
}

} // namespace seedscope

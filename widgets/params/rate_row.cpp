#include "widgets/params/rate_row.h"

#include "widgets/chrome/controls.h"
#include "widgets/chrome/slider.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace seedscope {

RateRow::RateRow(const Param& param) : ParamRow(param), slider_(new Slider), entry_(makeEntry()) {
    entry_->setAlignment(Qt::AlignRight);
    entry_->setFixedWidth(62);
    entry_->setToolTip(plainTip(tr("Type 80% for a share of the nodes, or 5 for exactly five.")));
    slider_->setAccessibleName(QString::fromStdString(param.label));
    slider_->setFixedWidth(98);
    connect(slider_, &Slider::gestureBegan, this, &ParamRow::gestureBegan);
    connect(slider_, &Slider::valueChanged, this, [this](int tick) {
        emit edited(Rate(value()).exact ? Value(std::int64_t{tick})
                                        : Value(fmt::format("{}%", tick)));
    });
    besideName()->addWidget(slider_);
    besideName()->addSpacing(4);
    besideName()->addWidget(entry_);
}

void RateRow::display(const Value& value) {
    constexpr int usualCount = 20;
    const Rate rate(value);
    showText(entry_, QString::fromStdString(toText(value)));
    if (!slider_->isSliderDown()) {
        const QSignalBlocker quiet(slider_);
        slider_->setMaximum(rate.exact ? std::max(usualCount, qRound(rate.amount)) : 100);
        slider_->setValue(qRound(rate.amount));
    }
}

} // namespace seedscope

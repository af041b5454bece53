#include "widgets/params/number_row.h"

#include "widgets/chrome/controls.h"
#include "widgets/chrome/slider.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>

namespace seedscope {

NumberRow::NumberRow(const Param& param, const IntegerParam& type)
    : NumberRow(param, type.usual.value_or(type.range), 0) {}

NumberRow::NumberRow(const Param& param, const RealParam& type)
    : NumberRow(param, type.usual.value_or(type.range), type.decimals) {}

NumberRow::NumberRow(const Param& param, Range usual, int decimals)
    : ParamRow(param), usual_(usual), ticksInOne_(std::pow(10, decimals)), slider_(new Slider),
      entry_(makeEntry([this](const QString& typed) {
          return isShare() && !typed.endsWith('%') ? typed + '%' : typed;
      })) {
    entry_->setAlignment(Qt::AlignRight);
    entry_->setFixedWidth(62);
    slider_->setAccessibleName(QString::fromStdString(param.label));
    connect(slider_, &Slider::gestureBegan, this, &ParamRow::gestureBegan);
    connect(slider_, &Slider::valueChanged, this, [this](int tick) {
        const bool whole = std::holds_alternative<std::int64_t>(value());
        emit edited(whole ? Value(std::int64_t{tick}) : Value(tick / ticksInOne_));
    });

    besideName()->addWidget(
        plainLabel(isShare() ? "%" : QString::fromStdString(param.unit), "small"));
    besideName()->addSpacing(2);
    besideName()->addWidget(entry_);
    addBelowName(slider_);
}

void NumberRow::display(const Value& value) {
    const auto* whole = std::get_if<std::int64_t>(&value);
    const double number = whole != nullptr ? static_cast<double>(*whole) : std::get<double>(value);
    showText(entry_, QString::number(isShare() ? number * 100 : number, 'g', 12));
    if (!slider_->isSliderDown()) {
        // A typed value may lie outside the usual range, and the slider then stretches to it.
        const auto tickOf = [this](double at) { return qRound(at * ticksInOne_); };
        const QSignalBlocker quiet(slider_);
        slider_->setRange(tickOf(std::min(usual_.least, number)),
                          tickOf(std::max(usual_.most, number)));
        slider_->setValue(tickOf(number));
    }
}

} // namespace seedscope

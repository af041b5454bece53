#pragma once

#include "widgets/params/param_row.h"

class QLineEdit;

namespace seedscope {

class Slider;

/// A slider with typed entry. Shares are shown, and typed, as percentages.
class NumberRow : public ParamRow {
public:
    NumberRow(const Param& param, const IntegerParam& type);
    NumberRow(const Param& param, const RealParam& type);

private:
    NumberRow(const Param& param, Range usual, int decimals);

    void display(const Value& value) override;
    [[nodiscard]] bool isShare() const { return param().unit == shareUnit; }

    Range usual_;
    double ticksInOne_;
    Slider* slider_;
    QLineEdit* entry_;
};

} // namespace seedscope

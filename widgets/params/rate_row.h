#pragma once

#include "widgets/params/param_row.h"

namespace seedscope {

class Slider;

/// A share or an exact count, whichever was typed last; the slider moves within that kind.
class RateRow : public ParamRow {
public:
    explicit RateRow(const Param& param);

private:
    void display(const Value& value) override;

    Slider* slider_;
    QLineEdit* entry_;
};

} // namespace seedscope

#pragma once

#include "widgets/params/param_row.h"

namespace seedscope {

class TextRow : public ParamRow {
public:
    explicit TextRow(const Param& param);

private:
    void display(const Value& value) override;

    QLineEdit* entry_;
};

} // namespace seedscope

#pragma once

#include "widgets/params/param_row.h"

namespace seedscope {

class Segments;

class ChoiceRow : public ParamRow {
public:
    ChoiceRow(const Param& param, const ChoiceParam& type);

private:
    void display(const Value& value) override;

    QStringList choices_;
    Segments* segments_;
};

} // namespace seedscope

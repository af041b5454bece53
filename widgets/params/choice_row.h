#pragma once

#include "widgets/params/param_row.h"

class QComboBox;

namespace seedscope {

class Segments;

/// Buttons for a few choices, and a list for more.
class ChoiceRow : public ParamRow {
public:
    ChoiceRow(const Param& param, const ChoiceParam& type);

private:
    void display(const Value& value) override;

    QStringList choices_;
    Segments* segments_ = nullptr;
    QComboBox* list_ = nullptr;
};

} // namespace seedscope

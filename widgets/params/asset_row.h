#pragma once

#include "widgets/params/param_row.h"

class QComboBox;

namespace seedscope {

/// The bundled sets, the folders used so far, and a button to choose another.
class AssetRow : public ParamRow {
public:
    AssetRow(const Param& param, const AssetParam& type);

    void setHeld(bool held) override;

private:
    void display(const Value& value) override;
    int indexOf(const std::string& location);
    void browse();

    QComboBox* locations_;
    QLabel* origin_;
    bool held_ = false;
};

} // namespace seedscope

#pragma once

#include "genlib/core/param.h"

#include <QWidget>

#include <set>

class QBoxLayout;

namespace seedscope {

class ParamRow;

/// The editors of some declared parameters, in their groups.
class ParamPanel : public QWidget {
    Q_OBJECT

public:
    ParamPanel();

    /// Builds the editors anew only if the parameters differ from those shown.
    void setParams(std::vector<Param> params);

    /// A parameter that has no value here has its initial one.
    /// A capture's files stand in for the folders of those that are `held`.
    void setValues(const Values& values, std::set<std::string> held = {});

signals:
    /// The user changed `key`, and others only to keep them in order with it. All the edits of one
    /// drag have the same `gesture`.
    void edited(const QString& key, const seedscope::Values& values, int gesture);

private:
    void build();
    void showValues();
    void edit(const Param& param, const Value& value);

    QBoxLayout* layout_;
    std::vector<Param> params_;
    std::vector<ParamRow*> rows_;
    Values values_;
    std::set<std::string> held_;
    Values beforeGesture_;
    int gesture_ = 0;
};

} // namespace seedscope

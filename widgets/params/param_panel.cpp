#include "widgets/params/param_panel.h"

#include "genlib/core/pushing.h"
#include "widgets/chrome/controls.h"
#include "widgets/chrome/section.h"
#include "widgets/params/param_row.h"

#include <QBoxLayout>

namespace seedscope {

ParamPanel::ParamPanel() : layout_(column(this, 8)) {}

void ParamPanel::setParams(std::vector<Param> params) {
    const auto alike = [](const Param& a, const Param& b) {
        return a.key == b.key && a.help == b.help && a.initial() == b.initial() &&
               a.allowed() == b.allowed();
    };
    if (!std::ranges::equal(params, params_, alike)) {
        params_ = std::move(params);
        build();
        showValues();
    }
}

void ParamPanel::setValues(const Values& values, std::set<std::string> held) {
    if (values != values_ || held != held_) {
        held_ = std::move(held);
        values_ = beforeGesture_ = values; // such as after an undo
        showValues();
    }
}

void ParamPanel::showValues() {
    for (ParamRow* row : rows_) {
        const auto value = values_.find(row->param().key);
        // In this order, the name of a capture's files is never listed as a folder.
        const bool held = held_.contains(row->param().key);
        if (held) {
            row->setHeld(true);
        }
        row->setValue(value != values_.end() ? value->second : row->param().initial());
        row->setHeld(held);
        row->setVisible(row->param().applies(values_));
    }
}

void ParamPanel::build() {
    // An entry that loses the focus as it goes must not edit the next generator's values.
    for (const ParamRow* row : std::exchange(rows_, {})) {
        row->disconnect(this);
    }
    clear(layout_);
    std::map<std::string, QBoxLayout*> groups;
    for (const Param& param : params_) {
        QBoxLayout*& group = groups[param.group];
        if (group == nullptr) {
            auto* content = new QWidget;
            group = column(content, 6);
            layout_->addWidget(new Section(QString::fromStdString(param.group), content));
        }
        ParamRow* row = rows_.emplace_back(ParamRow::create(param));
        group->addWidget(row);
        connect(row, &ParamRow::gestureBegan, this, [this] {
            ++gesture_;
            beforeGesture_ = values_;
        });
        connect(row, &ParamRow::edited, this,
                [this, row](const Value& value) { edit(row->param(), value); });
    }
}

void ParamPanel::edit(const Param& param, const Value& value) {
    // From where the drag began, so that a value that was pushed along comes back with it.
    values_ = beforeGesture_;
    setPushing(values_, param, value, params_);
    showValues();
    emit edited(QString::fromStdString(param.key), Values(values_), gesture_);
}

} // namespace seedscope

#include "widgets/params/param_panel.h"

#include "widgets/chrome/controls.h"
#include "widgets/chrome/section.h"
#include "widgets/params/param_row.h"

#include <QBoxLayout>

namespace seedscope {

ParamPanel::ParamPanel() : layout_(column(this, 8)) {}

void ParamPanel::setValues(std::span<const Param> params, const Values& values) {
    if (values != values_) {
        values_ = beforeGesture_ = values; // such as after an undo
    }
    if (std::exchange(params_, params).data() != params.data()) {
        build();
    }
    for (ParamRow* row : rows_) {
        row->setValue(values_.at(row->param().key));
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
                [this, &param](const Value& value) { edit(param, value); });
    }
}

void ParamPanel::edit(const Param& param, const Value& value) {
    // From where the drag began, so that a value that was pushed along comes back with it.
    values_ = beforeGesture_;
    values_[param.key] = value;
    for (const Param& other : params_) {
        if (other.key == param.notAbove) {
            values_[other.key] = std::max(values_[other.key], value);
        } else if (other.notAbove == param.key) {
            values_[other.key] = std::min(values_[other.key], value);
        }
    }
    const Values edit = values_;
    setValues(params_, edit);
    emit edited(QString::fromStdString(param.key), edit, gesture_);
}

} // namespace seedscope

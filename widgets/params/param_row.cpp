#include "widgets/params/param_row.h"

#include "genlib/core/overloaded.h"
#include "widgets/chrome/controls.h"
#include "widgets/params/asset_row.h"
#include "widgets/params/choice_row.h"
#include "widgets/params/number_row.h"
#include "widgets/params/rate_row.h"
#include "widgets/params/text_row.h"
#include "widgets/theme/icons.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace seedscope {

ParamRow* ParamRow::create(const Param& param) {
    ParamRow* made = std::visit(
        Overloaded{[&](const ChoiceParam& type) -> ParamRow* { return new ChoiceRow(param, type); },
                   [&](const RateParam&) -> ParamRow* { return new RateRow(param); },
                   [&](const TextParam&) -> ParamRow* { return new TextRow(param); },
                   [&](const AssetParam& type) -> ParamRow* { return new AssetRow(param, type); },
                   [&](const auto& type) -> ParamRow* { return new NumberRow(param, type); }},
        param.type);
    made->display(made->value_);
    return made;
}

ParamRow::ParamRow(const Param& param)
    : param_(param), value_(param.initial()),
      name_(plainLabel(QString::fromStdString(param.label))), reset_(new QToolButton),
      complaint_(plainLabel({}, "error")), besideName_(row()) {
    const QString initial = QString::fromStdString(toText(value_));
    setObjectName("param." + QString::fromStdString(param.key));
    setStatusTip(QString::fromStdString(param.help));
    name_->setToolTip(plainTip(QString::fromStdString(
        fmt::format("{}\n\n{}: {}.", param.help, param.key, param.allowed()))));

    setRole(reset_, "tight");
    reset_->setObjectName("reset");
    reset_->setIcon(themedIcon("reset", &Theme::accent));
    reset_->setIconSize({13, 13});
    reset_->setToolTip(initial.isEmpty() ? tr("Clear") : tr("Reset to %1").arg(initial));
    reset_->setFocusPolicy(Qt::TabFocus);
    connect(reset_, &QToolButton::clicked, this, [this, initial] { enter(initial); });
    complaint_->setObjectName("complaint");
    complaint_->setWordWrap(true);
    complaint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    besideName_->addWidget(name_);
    besideName_->addWidget(reset_);
    besideName_->addStretch();
    QBoxLayout* lines = column(this, 1);
    lines->addLayout(besideName_);
    lines->addWidget(complaint_);
    reset_->hide();
    complaint_->hide();
}

void ParamRow::addBelowName(QWidget* control) {
    static_cast<QBoxLayout*>(layout())->insertWidget(1, control);
}

QLineEdit* ParamRow::makeEntry(const std::function<QString(const QString&)>& complete) {
    auto* entry = new QLineEdit;
    entry->setAccessibleName(name_->text());
    entry->setFixedHeight(24);
    connect(entry, &QLineEdit::editingFinished, this, [this, entry, complete] {
        if (!entry->isModified()) {
            return;
        }
        const QString typed = entry->text().trimmed();
        if (enter(complete ? complete(typed) : typed)) {
            entry->clearFocus(); // so that keys such as Ctrl+Z act on the recipe again
        } else {
            setRole(entry, "error");
        }
    });
    return entry;
}

void ParamRow::showText(QLineEdit* entry, const QString& text) {
    entry->setText(text);
    entry->setCursorPosition(0);
    setRole(entry, "");
}

void ParamRow::setValue(const Value& value) {
    if (std::exchange(value_, value) == value) {
        return;
    }
    const bool changed = value != param_.initial();
    setRole(name_, changed ? "changed" : "");
    reset_->setVisible(changed);
    complaint_->hide();
    display(value);
}

bool ParamRow::enter(const QString& text) {
    const Result<Value> parsed = param_.parse(text.toStdString());
    complaint_->setVisible(!parsed);
    if (!parsed) {
        complaint_->setText(QString::fromStdString(parsed.error().message));
        return false;
    }
    emit gestureBegan();
    emit edited(*parsed);
    display(value_);
    return true;
}

} // namespace seedscope

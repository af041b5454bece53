#include "app/studio/debug/form.h"

#include "widgets/chrome/controls.h"

#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace seedscope {
namespace {

QLabel* paragraph(const QString& text, const char* role) {
    constexpr int width = 440;
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    label->setFixedWidth(width);
    return label;
}

} // namespace

Form::Form(QDialog& dialog, const QString& title, const QString& explanation)
    : dialog_(dialog), layout_(column(&dialog, 14)), fields_(new QFormLayout) {
    dialog.setWindowTitle(title);
    layout_->setContentsMargins(18, 18, 18, 16);
    layout_->setSizeConstraint(QLayout::SetFixedSize);
    layout_->addWidget(paragraph(explanation, "muted"));
    layout_->addLayout(fields_);
    fields_->setHorizontalSpacing(14);
    fields_->setVerticalSpacing(8);
}

void Form::addField(const char* id, const QString& label, QWidget* field) {
    field->setObjectName(id);
    field->setAccessibleName(label);
    fields_->addRow(label, field);
}

QLabel* Form::addTrouble() {
    QLabel* trouble = paragraph({}, "error");
    layout_->addWidget(trouble);
    trouble->hide();
    return trouble;
}

QPushButton* Form::addButtons(const QString& verb, QWidget* aside) {
    auto* cancel = new QPushButton(QObject::tr("Cancel"));
    auto* go = new QPushButton(verb);
    setRole(go, "primary");
    QBoxLayout* buttons = row(nullptr, 8);
    if (aside != nullptr) {
        buttons->addWidget(aside);
    }
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(go);
    layout_->addLayout(buttons);
    go->setDefault(true);
    QObject::connect(cancel, &QPushButton::clicked, &dialog_, &QDialog::reject);
    return go;
}

void showOutcome(QLabel& trouble, const Result<void>& outcome) {
    trouble.setText(outcome ? "" : QString::fromStdString(outcome.error().message) + '.');
    trouble.setVisible(!outcome);
}

} // namespace seedscope

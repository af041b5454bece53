#pragma once

#include "genlib/core/result.h"

#include <QString>

class QBoxLayout;
class QDialog;
class QFormLayout;
class QLabel;
class QPushButton;
class QWidget;

namespace seedscope {

/// Lays out a small dialog from top to bottom: a paragraph, fields, a complaint and buttons.
class Form {
public:
    Form(QDialog& dialog, const QString& title, const QString& explanation);

    void addField(const char* id, const QString& label, QWidget* field);

    /// Hidden until `showOutcome` has something to say in it.
    QLabel* addTrouble();

    /// Cancel, and the default button, which is returned. `aside` goes to their left.
    QPushButton* addButtons(const QString& verb, QWidget* aside = nullptr);

private:
    QDialog& dialog_;
    QBoxLayout* layout_;
    QFormLayout* fields_;
};

void showOutcome(QLabel& trouble, const Result<void>& outcome);

} // namespace seedscope

#pragma once

#include "genlib/core/param.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QLineEdit;
class QToolButton;

namespace seedscope {

/// The editor of one declared parameter: its name, the mark and reset of a changed value, and what
/// was wrong with the last entry. Subclasses add the controls of one type.
class ParamRow : public QWidget {
    Q_OBJECT

public:
    /// Its object name is `param.KEY`.
    static ParamRow* create(const Param& param);

    [[nodiscard]] const Param& param() const { return param_; }

    void setValue(const Value& value);

    /// Of a parameter that names a folder: a capture's files stand in for it.
    virtual void setHeld(bool /*held*/) {}

signals:
    /// The edits from here to the next of these are one step to undo.
    void gestureBegan();
    void edited(const seedscope::Value& value);

protected:
    explicit ParamRow(const Param& param);

    virtual void display(const Value& value) = 0;

    /// Emits `edited` as a gesture of its own, or says why the text will not do.
    bool enter(const QString& text);

    /// A box whose text is entered when the user is done with it, after `complete` has seen it.
    QLineEdit* makeEntry(const std::function<QString(const QString&)>& complete = {});

    /// Replaces whatever the user had typed.
    static void showText(QLineEdit* entry, const QString& text);

    [[nodiscard]] const Value& value() const { return value_; }
    [[nodiscard]] QBoxLayout* besideName() const { return besideName_; }
    void addBelowName(QWidget* control);

private:
    Param param_;
    Value value_;
    QLabel* name_;
    QToolButton* reset_;
    QLabel* complaint_;
    QBoxLayout* besideName_;
};

} // namespace seedscope

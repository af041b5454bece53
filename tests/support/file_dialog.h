#pragma once

#include <QApplication>
#include <QDialog>
#include <QLineEdit>

namespace seedscope::test {

/// Types a name into the file dialog that is open, and accepts it.
inline void acceptFileDialog(const QString& name) {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(name);
    dialog->accept();
}

} // namespace seedscope::test

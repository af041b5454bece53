#include "app/studio/capture/report_files.h"

#include "genlib/core/files.h"
#include "widgets/report/report.h"

#include <QFileDialog>

namespace seedscope {

QString askForFileLike(QWidget* window, const QString& title, const QString& like,
                       const QString& extension) {
    QFileDialog dialog(window, title, QFileInfo(like).absolutePath(), "*." + extension);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(extension);
    dialog.selectFile(QFileInfo(like).completeBaseName() + '.' + extension);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

Result<void> exportReport(const Capture& capture, const QString& target) {
    const QString extension = QFileInfo(target).suffix().toLower();
    if (extension != "png" && extension != "html") {
        return badInput("{} was not written: name a report .png or .html.", target.toStdString());
    }
    return writeFile(target.toStdString(),
                     extension == "png" ? reportPng(capture) : htmlReport(capture));
}

} // namespace seedscope

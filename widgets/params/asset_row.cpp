#include "widgets/params/asset_row.h"

#include "genlib/core/assets.h"
#include "widgets/chrome/controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QToolButton>

namespace seedscope {

AssetRow::AssetRow(const Param& param, const AssetParam& type)
    : ParamRow(param), locations_(new QComboBox) {
    locations_->setAccessibleName(QString::fromStdString(param.label));
    locations_->setFixedWidth(136);
    for (const std::string& location : bundledAssets(*type.type)) {
        indexOf(location);
    }
    connect(locations_, &QComboBox::activated, this,
            [this] { enter(locations_->currentData().toString()); });
    besideName()->addWidget(locations_);
    besideName()->addWidget(toolButton(
        makeAction(this, {"browse", tr("Choose a Folder…"), "open"}, [this] { browse(); })));
}

int AssetRow::indexOf(const std::string& location) {
    const QString data = QString::fromStdString(location);
    if (locations_->findData(data) < 0) {
        locations_->addItem(isBundled(location) ? data.mid(bundledPrefix.size())
                                                : QFileInfo(data).fileName() + '/',
                            data);
    }
    return locations_->findData(data);
}

void AssetRow::display(const Value& value) {
    locations_->setCurrentIndex(indexOf(toText(value)));
    locations_->setToolTip(plainTip(locations_->currentData().toString()));
}

void AssetRow::browse() {
    const std::string location = toText(value());
    const QString folder = QFileDialog::getExistingDirectory(
        this, QString::fromStdString(param().label),
        isBundled(location) ? QString() : QString::fromStdString(location));
    if (!folder.isEmpty()) {
        enter(folder);
    }
}

} // namespace seedscope

#include "widgets/params/asset_row.h"

#include "genlib/core/assets.h"
#include "widgets/chrome/controls.h"
#include "widgets/theme/icons.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QToolButton>

namespace seedscope {

AssetRow::AssetRow(const Param& param, const AssetParam& type)
    : ParamRow(param), locations_(new QComboBox),
      origin_(plainLabel(tr("These files come from the capture."), "small")) {
    locations_->setAccessibleName(QString::fromStdString(param.label));
    locations_->setFixedWidth(136);
    for (const std::string& location : bundledAssets(*type.type)) {
        indexOf(location);
    }
    connect(locations_, &QComboBox::activated, this, [this] {
        if (const QVariant location = locations_->currentData(); location.isValid()) {
            enter(location.toString());
        }
    });
    origin_->setObjectName("origin");
    origin_->setAlignment(Qt::AlignRight);
    addBelowName(origin_);
    origin_->hide();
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

void AssetRow::setHeld(bool held) {
    if (std::exchange(held_, held) != held) {
        origin_->setVisible(held);
        display(value());
    }
}

void AssetRow::display(const Value& value) {
    // A capture's files come first and have no location, since no folder here holds them.
    if (locations_->count() > 0 && !locations_->itemData(0).isValid()) {
        locations_->removeItem(0);
    }
    if (held_) {
        locations_->insertItem(0, themedIcon("camera"),
                               QFileInfo(QString::fromStdString(toText(value))).fileName());
        locations_->setCurrentIndex(0);
        locations_->setToolTip(origin_->text());
        return;
    }
    locations_->setCurrentIndex(indexOf(toText(value)));
    locations_->setToolTip(plainTip(locations_->currentData().toString()));
}

void AssetRow::browse() {
    const std::string location = toText(value());
    const QString folder = QFileDialog::getExistingDirectory(
        this, QString::fromStdString(param().label),
        held_ || isBundled(location) ? QString() : QString::fromStdString(location));
    if (!folder.isEmpty()) {
        enter(folder);
    }
}

} // namespace seedscope

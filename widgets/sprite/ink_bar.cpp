#include "widgets/sprite/ink_bar.h"

#include "widgets/chrome/controls.h"
#include "widgets/theme/icons.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QScrollArea>
#include <QToolButton>

namespace seedscope {
namespace {

constexpr int columns = 4;
constexpr int rowsInView = 3;
constexpr int rowHeight = 28;
constexpr int swatchSide = 16;

} // namespace

InkBar::InkBar() : buttons_(new QButtonGroup(this)) {
    auto* content = new QWidget;
    grid_ = new QGridLayout(content);
    grid_->setContentsMargins(0, 0, 0, 0);
    grid_->setSpacing(0);
    auto* scroller = new QScrollArea;
    scroller->setWidget(content);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setFixedHeight(rowsInView * rowHeight);
    column(this)->addWidget(scroller);
    connect(buttons_, &QButtonGroup::idClicked, this, &InkBar::chosen);
}

void InkBar::setInks(const Palette& palette) {
    if (std::ranges::equal(entries_, palette.entries, [](const auto& a, const auto& b) {
            return a.name == b.name && a.colour == b.colour;
        })) {
        return;
    }
    const Colour before = entries_.empty() ? inkOf("wall", palette) : ink();
    entries_ = palette.entries;
    qDeleteAll(buttons_->buttons());
    for (const PaletteEntry& entry : entries_) {
        const QImage swatch = thumbnailOf({1, 1, entry.colour}, palette, 2 * swatchSide);
        QIcon icon(QPixmap::fromImage(swatch));
        icon.addPixmap(QPixmap::fromImage(swatch), QIcon::Disabled); // still the legend of a room
        addButton(QString::fromStdString(entry.name), icon,
                  tr("%1: %2 in the file")
                      .arg(QString::fromStdString(entry.name),
                           QString::fromStdString(hexOf(entry.colour))));
    }
    addButton("eraser", themedIcon("eraser"), tr("The right mouse button erases too"));
    setInk(before == noInk || entryOf(before, palette) != nullptr ? before : entries_[0].colour);
}

void InkBar::addButton(const QString& name, const QIcon& icon, const QString& tip) {
    const auto index = static_cast<int>(buttons_->buttons().size());
    auto* button = new QToolButton;
    button->setObjectName("ink." + name);
    button->setText(plainTitle(name));
    button->setToolTip(plainTip(tip));
    button->setIcon(icon);
    button->setIconSize({swatchSide, swatchSide});
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setCheckable(true);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button->setFixedHeight(rowHeight);
    buttons_->addButton(button, index);
    grid_->addWidget(button, index / columns, index % columns);
}

Colour InkBar::ink() const {
    const auto index = static_cast<std::size_t>(buttons_->checkedId());
    return index < entries_.size() ? entries_[index].colour : noInk;
}

void InkBar::setInk(Colour ink) {
    const auto entry = std::ranges::find(entries_, ink, &PaletteEntry::colour);
    buttons_->button(static_cast<int>(entry - entries_.begin()))->setChecked(true);
}

} // namespace seedscope

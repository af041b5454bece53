#include "app/studio/rooms/room_sheet.h"

#include "genlib/generators/dungeon/room_drawing.h"
#include "widgets/chrome/banner.h"
#include "widgets/chrome/controls.h"
#include "widgets/sprite/ink_bar.h"
#include "widgets/sprite/sprite_view.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QToolButton>

namespace seedscope {

RoomSheet::RoomSheet()
    : tools_(new QActionGroup(this)), size_(new QLineEdit), problem_(new Banner),
      view_(new SpriteView), inks_(new InkBar) {
    problem_->setObjectName("rooms.problem");
    setStyleSheet("QToolButton:checked:enabled { border-color: palette(highlight); }");
    inks_->layout()->setContentsMargins(6, 4, 6, 4);
    QBoxLayout* layout = column(this, 0);
    layout->addWidget(makeToolbar());
    layout->addWidget(problem_);
    layout->addWidget(view_, 1);
    layout->addWidget(inks_);

    connect(inks_, &InkBar::chosen, this, &RoomSheet::followInk);
    connect(size_, &QLineEdit::editingFinished, this, &RoomSheet::resizeAsTyped);
    connect(view_, &SpriteView::drawn, this,
            [this](const Sprite& sprite) { emit edited(sprite, tr("Paint")); });
    setRoom({}, Palette::standard(), false);
    startAfresh();
}

QWidget* RoomSheet::makeToolbar() {
    auto* bar = new QWidget;
    QBoxLayout* layout = row(bar, 2);
    layout->setContentsMargins(6, 4, 8, 4);
    // In the order of `Tool`.
    for (const ActionSpec& spec :
         {ActionSpec{"tool.room", tr("Walled Room"), "room", {Qt::Key_W}},
          ActionSpec{"tool.pencil", tr("Pencil"), "pencil", {Qt::Key_B}},
          ActionSpec{"tool.rectangle", tr("Rectangle"), "rectangle", {Qt::Key_U}},
          ActionSpec{"tool.fill", tr("Fill"), "fill", {Qt::Key_G}}}) {
        const auto tool = static_cast<Tool>(tools_->actions().size());
        QAction* action = makeAction(this, spec, [this, tool] { chooseTool(tool); });
        action->setCheckable(true);
        layout->addWidget(toolButton(tools_->addAction(action)));
    }
    QLabel* place = plainLabel({}, "muted");
    place->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(view_, &SpriteView::pointedAt, place, &QLabel::setText);
    size_->setObjectName("rooms.size");
    size_->setAccessibleName(tr("Size"));
    size_->setToolTip(tr("Width and height in tiles. It grows or is cut at the right and bottom."));
    size_->setAlignment(Qt::AlignCenter);
    size_->setFixedWidth(84);
    layout->addSpacing(8);
    layout->addWidget(place, 1);
    layout->addWidget(plainLabel(tr("Size"), "muted"));
    layout->addSpacing(4);
    layout->addWidget(size_);
    return bar;
}

void RoomSheet::setRoom(const RoomFile& room, const Palette& palette, bool editable) {
    editable = editable && room.sprite.size() > 0;
    palette_ = palette;
    inks_->setInks(palette);
    view_->setInk(inks_->ink());
    view_->setSprite(room.sprite, palette, editable);
    const bool another = std::exchange(name_, room.name) != room.name;
    if (another) {
        view_->fit();
    }
    if (another || !size_->isModified()) {
        showSize();
    }
    tools_->setEnabled(editable);
    inks_->setEnabled(editable);
    size_->setEnabled(editable);
    if (room.problem.empty()) {
        problem_->hide();
        return;
    }
    const auto repaint = [this] {
        emit edited(withNearestColours(sprite(), palette_), tr("Repaint"));
    };
    problem_->say(Banner::Kind::Error, QString::fromStdString(room.name + ": " + room.problem),
                  editable ? Banner::Remedy{tr("Use Nearest"), repaint} : Banner::Remedy());
}

const Sprite& RoomSheet::sprite() const {
    return view_->sprite();
}

QList<QAction*> RoomSheet::toolActions() const {
    return tools_->actions();
}

void RoomSheet::startAfresh() {
    chooseTool(Tool::WalledRoom);
}

void RoomSheet::chooseTool(Tool tool) {
    tool_ = tool;
    tools_->actions().at(static_cast<int>(tool))->setChecked(true);
    view_->setTool(tool);
    if (tool == Tool::WalledRoom) {
        inks_->setInk(inkOf("wall", palette_));
        view_->setInk(inks_->ink());
    }
}

void RoomSheet::followInk() {
    view_->setInk(inks_->ink());
    // A walled room has inks of its own, so whoever picks one wants to paint with it.
    if (tool_ == Tool::WalledRoom) {
        chooseTool(Tool::Pencil);
    }
}

void RoomSheet::showSize() {
    size_->setText(sprite().size() == 0
                       ? QString()
                       : QString("%1 × %2").arg(sprite().width()).arg(sprite().height()));
}

void RoomSheet::resizeAsTyped() {
    if (!size_->isModified()) {
        return;
    }
    static const QRegularExpression form(R"(^\s*(\d+)(?:[\sxX×*,]+(\d+))?\s*$)");
    const QRegularExpressionMatch typed = form.match(size_->text());
    const Cell size = {typed.captured(1).toInt(),
                       typed.captured(typed.lastCapturedIndex()).toInt()};
    showSize();
    view_->setFocus();
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > RoomDrawing::longestSide) {
        problem_->say(Banner::Kind::Error,
                      tr("A size is a width and a height from 1 to %1, such as 15 x 9.")
                          .arg(RoomDrawing::longestSide));
    } else if (size != sprite().extent()) {
        emit edited(resized(sprite(), size), tr("Resize"));
    }
}

} // namespace seedscope

#pragma once

#include "app/studio/rooms/room_folder.h"

#include <QWidget>

class QActionGroup;
class QLineEdit;

namespace seedscope {

class Banner;
class InkBar;
class SpriteView;

/// The open room, with the tools and inks to paint it.
class RoomSheet : public QWidget {
    Q_OBJECT

public:
    RoomSheet();

    void setRoom(const RoomFile& room, const Palette& palette, bool editable);
    [[nodiscard]] const Sprite& sprite() const;

    /// Gets ready for an empty room.
    void startAfresh();

    [[nodiscard]] QList<QAction*> toolActions() const;

signals:
    void edited(const seedscope::Sprite& sprite, const QString& what);

private:
    QWidget* makeToolbar();
    void chooseTool(Tool tool);
    void followInk();
    void resizeAsTyped();
    void showSize();

    std::string name_;
    Palette palette_;
    Tool tool_ = Tool::WalledRoom;
    QActionGroup* tools_;
    QLineEdit* size_;
    Banner* problem_;
    SpriteView* view_;
    InkBar* inks_;
};

} // namespace seedscope

#pragma once

#include <QWidget>

#include <optional>

namespace seedscope {

class ResultView;
struct RoomsLayer;

/// Lies over the dungeon: outlines the rooms of one file, and tells which room is clicked.
class DungeonMarks : public QWidget {
    Q_OBJECT

public:
    explicit DungeonMarks(ResultView* view);

    /// Empty for none.
    void setRoom(const std::string& room);

signals:
    void clicked(const std::string& room);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void followMouse(const QMouseEvent& event);
    [[nodiscard]] const RoomsLayer* rooms() const;

    ResultView* view_;
    std::string room_;
    QPointF pointer_;
    std::optional<QPointF> pressed_; ///< Until the press becomes a drag.
};

} // namespace seedscope

#pragma once

#include <QAbstractScrollArea>
#include <QHash>
#include <QImage>

#include <functional>

namespace seedscope {

struct SheetCell {
    QString title;
    QString value;
    QImage image;    ///< Null until it has been rendered.
    QString failure; ///< Shown in place of the image.
    QString badge;   ///< A word or two over the image.
    std::function<QString()> tip;
    bool isMarked = false;
};

/// A grid of any number of captioned pictures, which asks only about those in sight.
class ContactSheet : public QAbstractScrollArea {
    Q_OBJECT

public:
    static constexpr int smallestPicture = 64;
    static constexpr int largestPicture = 320;

    explicit ContactSheet(std::function<SheetCell(int)> cellAt);

    void setCount(int count);
    [[nodiscard]] int count() const { return count_; }

    /// What it says while it has no cell.
    void setPlaceholder(const QString& text);

    /// Pictures grow a little from this width, to fill each row.
    void setPictureWidth(int pixels);
    [[nodiscard]] QSize pictureSize() const;

    /// The cell that the keyboard is on.
    [[nodiscard]] int current() const { return current_; }
    void setCurrent(int index);

    /// In the viewport.
    [[nodiscard]] QRect rectOf(int index) const;

signals:
    void activated(int index);
    void menuRequested(QPoint onScreen);
    void zoomRequested(int steps);

    /// After each paint, with the cells in sight.
    void painted(int first, int count);

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    [[nodiscard]] QSize pitch() const;
    [[nodiscard]] int indexAt(QPoint point) const;
    void arrange();
    void paintCell(QPainter& painter, int index, const SheetCell& cell) const;

    std::function<SheetCell(int)> cellAt_;
    QString placeholder_;
    int count_ = 0;
    int pictureWidth_ = 112;
    int columns_ = 1;
    int rowHeight_ = 1;
    int current_ = 0;
    int hovered_ = -1;
    int pressed_ = -1;
    /// By cell. One that waits for its picture shows a ghost of its last, so that a sheet that is
    /// being sorted anew does not flash.
    QHash<int, QImage> lastShown_;
};

} // namespace seedscope

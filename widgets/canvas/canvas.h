#pragma once

#include "widgets/render/inspect.h"
#include "widgets/render/viewport.h"

#include <QWidget>

#include <functional>
#include <optional>

namespace seedscope {

/// A world that the user pans, zooms and points at. Its owner says how to paint it.
class Canvas : public QWidget {
    Q_OBJECT

public:
    using Painter = std::function<void(QPainter&, const Viewport&)>;
    /// The facts for the card beside the pointer. `reach` is a few pixels, in the world's units.
    using Inspector = std::function<std::vector<Fact>(Point place, double reach)>;

    Canvas();

    void setPainter(Painter painter) { painter_ = std::move(painter); }
    void setInspector(Inspector inspector) { inspector_ = std::move(inspector); }

    /// What `fit` shows. The view follows it until the user pans or zooms.
    void setBounds(Rect bounds);

    /// Lays a widget, such as a banner, along the top edge.
    void addOverlay(QWidget* widget);

    [[nodiscard]] const Viewport& view() const { return view_; }
    [[nodiscard]] std::vector<Fact> factsAtPointer() const;

    void fit();

    /// Shows an area once, as if the user had zoomed there.
    void showArea(Rect area);

    /// Brings back what `view().visible()` was, and keeps all of it in view as the canvas is laid
    /// out, until the user pans or zooms.
    void restoreView(Rect visible);

    /// Whether the view follows the bounds.
    [[nodiscard]] bool isFitted() const { return followsBounds_; }

    void zoomBy(double factor, QPointF about);

    /// Zoom in, zoom out and fit, for a menu. Their buttons lie in a corner of the canvas.
    [[nodiscard]] const QList<QAction*>& viewActions() const { return viewActions_; }

signals:
    void viewChanged();
    void painted();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QWidget* makeZoomBar();
    [[nodiscard]] Viewport fitted(Rect area) const;
    void setView(const Viewport& view, bool followsBounds);

    Painter painter_;
    Inspector inspector_;
    Rect bounds_ = {0, 0, 1, 1};
    Viewport view_;
    bool followsBounds_ = true;
    std::optional<Rect> restored_;
    std::optional<Point> grabbed_;
    std::optional<QPointF> pointer_;
    QList<QAction*> viewActions_;
};

} // namespace seedscope

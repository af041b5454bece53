#pragma once

#include "widgets/timeline/lane_painter.h"

#include <QWidget>

class QScrollBar;

namespace seedscope {

/// A ruler, a lane for each peer, and a strip that shows where the view lies in the whole run.
/// It decides what is in view; its owner fills the lanes for that, and moves the cursor.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(MarkReader readMark);

    /// All that there is to see. While it `grows`, the view starts at its last half minute.
    void setExtent(TimeRange extent, bool grows);

    /// The view keeps a cursor that moves in sight, unless the user has panned away from it.
    void setCursorTime(double t);
    void setLoop(std::optional<TimeRange> loop);
    void setLanes(std::vector<Lane> lanes);

    /// Every finding of the run, for the strip.
    void setFindings(std::vector<TimeRange> ranges, std::optional<int> chosenNumber);

    void showRange(TimeRange range);
    void fit();
    void zoomBy(double factor);
    void revealCursor();

    /// Forgets the view, for another run.
    void startOver() { fresh_ = true; }

    [[nodiscard]] TimeScale scale() const;
    [[nodiscard]] const std::vector<Lane>& lanes() const { return lanes_; }
    [[nodiscard]] LaneArea areaOf(std::size_t lane) const;

signals:
    void viewChanged();
    void sought(double t);
    void loopDrawn(seedscope::TimeRange range);
    void findingChosen(int number);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    enum class Drag { None, Cursor, Loop, Pan, Strip };

    void setView(TimeRange view);
    void zoomAbout(double t, double factor);
    void dragTo(QPointF pointer);
    void fitHeight();
    void revealChosenLane();
    [[nodiscard]] TimeRange whole() const;
    [[nodiscard]] TimeScale stripScale() const;
    [[nodiscard]] QRect lanesRect() const;
    [[nodiscard]] std::optional<std::size_t> laneAt(QPointF pointer) const;
    /// The other end of the loop, if the pointer is on one of its handles.
    [[nodiscard]] std::optional<double> loopAnchorAt(QPointF pointer) const;

    MarkReader readMark_;
    TimeRange extent_;
    TimeRange view_ = {0, 1};
    bool fresh_ = true;
    bool fitted_ = false;
    double cursor_ = 0;
    std::optional<TimeRange> loop_;
    std::vector<Lane> lanes_;
    std::vector<TimeRange> findings_;
    std::optional<int> chosenFinding_;
    Drag drag_ = Drag::None;
    double anchor_ = 0; ///< The time that a drag holds on to.
    QScrollBar* scroll_;
};

} // namespace seedscope

#pragma once

#include "genlib/explore/survey_reading.h"
#include "widgets/render/faded.h"
#include "widgets/render/inspect.h"

#include <QWidget>

namespace seedscope {

using ReadingPointer = std::shared_ptr<const SurveyReading>;
using GoalsByName = decltype(Recipe::goals);

/// The bin under the pointer.
struct PointedBin {
    std::vector<Fact> facts;
    std::optional<Seed> example;
    QPoint onScreen;
};

/// What a histogram and a heat map share: bins over one or two metrics, to point at and to brush.
class BinPlot : public QWidget {
    Q_OBJECT

public:
    BinPlot();

    void setReading(ReadingPointer reading);
    void setBrush(const Goal& brush);
    void setGoals(const GoalsByName& goals);

    /// Where a bin is drawn. Rows count upwards.
    [[nodiscard]] QRectF rectOf(int column, int row = 0) const;

signals:
    /// The whole brush, with this plot's part changed.
    void brushed(const seedscope::Goal& brush);

    /// With no facts once there is nothing under the pointer.
    void pointed(const seedscope::PointedBin& bin);

    /// A double click asks for a bin's example.
    void opened(seedscope::Seed seed);

protected:
    /// The indices of its one or two metrics.
    [[nodiscard]] virtual std::vector<std::size_t> axes() const = 0;
    [[nodiscard]] virtual const Histogram& histogram() const = 0;
    [[nodiscard]] virtual QRectF area() const = 0;
    virtual void paint(QPainter& painter) const = 0;

    [[nodiscard]] const SurveyReading& reading() const { return *reading_; }
    [[nodiscard]] const Metric& metricOf(std::size_t axis) const;
    [[nodiscard]] std::optional<double> meanOf(std::size_t axis) const;
    [[nodiscard]] std::optional<double> comparedMeanOf(std::size_t axis) const;

    /// A count as a share of the seeds that gave a result, so that surveys of two sizes compare.
    [[nodiscard]] double shareOf(std::uint32_t seeds) const;
    [[nodiscard]] double comparedShareOf(std::uint32_t seeds) const;
    [[nodiscard]] double largestShare() const;

    /// The part of `area` that the ranges leave, or nothing if none is about this plot's metrics.
    [[nodiscard]] std::optional<QRectF> regionOf(const Goal& ranges) const;
    [[nodiscard]] const GoalsByName& goals() const { return goals_; }

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// One bin beyond the ends where the pointer is outside.
    [[nodiscard]] QPoint cellAt(QPointF pointer) const;
    [[nodiscard]] Goal rangesOf(QPoint cell) const;
    [[nodiscard]] PointedBin describe(QPoint cell) const;
    void point(std::optional<QPointF> pointer);
    void changeBrush(const Goal& own);

    ReadingPointer reading_;
    Goal brush_;
    GoalsByName goals_;
    std::optional<QPointF> pointer_;
    std::optional<Goal> anchor_; ///< Where a drag began, in values, since bins change meanwhile.
    QPointF pressed_;
    bool dragged_ = false;
};

/// The present recipe is drawn filled in one colour, and the one compared with hollow in another.
QColor presentColour();
QColor comparedColour();
void usePlotFont(QPainter& painter, int pixels, QFont::Weight weight = QFont::Normal);

} // namespace seedscope

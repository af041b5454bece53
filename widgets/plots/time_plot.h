#pragma once

#include "widgets/theme/theme.h"
#include "widgets/timeline/time_range.h"
#include "widgets/world/peer_look.h"

#include <QWidget>

#include <optional>

namespace seedscope {

struct PlotSeries {
    PeerLook look;
    bool secondary = false; ///< Dotted.
    QString name;           ///< Above the graph. A secondary line is listed only if it has one.
    QList<double> times;    ///< The server's, rising.
    QList<double> values;

    /// The last value at or before `t`, while the line has not long ended.
    [[nodiscard]] std::optional<double> valueAt(double t) const;
};

/// A graph over time, under its title and each line's value at the cursor. A click or a drag asks
/// to move the cursor.
class TimePlot : public QWidget {
    Q_OBJECT

public:
    struct Axes {
        TimeRange times;
        /// The values' axis reaches from 0 to this, or further. With none it fits the values.
        std::optional<double> leastTop = 0;
    };

    /// It is painted on that colour of the theme.
    explicit TimePlot(QColor Theme::* ground);

    void setTitle(const QString& title, const QString& unit = {});
    void setSeries(std::vector<PlotSeries> series, const Axes& axes);
    void setCursorTime(double t);

    [[nodiscard]] const std::vector<PlotSeries>& series() const { return series_; }

    /// In this widget's pixels.
    [[nodiscard]] TimeScale scale() const;

signals:
    void sought(double t);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    class Graph;

    void redraw();
    [[nodiscard]] QStringList readings() const;

    QColor Theme::* ground_;
    QString title_;
    QString unit_;
    std::vector<PlotSeries> series_;
    Axes axes_;
    double cursor_ = 0;
    Graph* graph_;
};

} // namespace seedscope

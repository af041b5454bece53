#pragma once

#include "genlib/explore/study.h"

#include <QWidget>

class QCustomPlot;

namespace seedscope {

/// One metric against one parameter: its mean, and bands that hold half and nine tenths of the
/// seeds. A click chooses the setting under the pointer.
class ResponsePlot : public QWidget {
    Q_OBJECT

public:
    struct Content {
        Response response;
        Metric metric;
        std::size_t metricIndex = 0;
        int presentStop = 0;
        std::vector<Range> targets;
    };

    ResponsePlot();

    void setContent(std::optional<Content> content);
    [[nodiscard]] const std::optional<Content>& content() const { return content_; }

signals:
    void chosen(int stop);

protected:
    bool event(QEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void redraw();
    void drawAxes();
    void drawBands();
    void drawBoxes();
    void drawMarks();
    [[nodiscard]] const Response::Setting* settingAt(const QMouseEvent& event) const;

    std::optional<Content> content_;
    QCustomPlot* plot_;
};

} // namespace seedscope

#pragma once

#include "netdebug/capture/capture.h"

#include <QImage>
#include <QWidget>

class QBoxLayout;
class QLabel;

namespace seedscope {

/// The screenshot, or else the result. Null if the capture has neither.
QImage pictureOf(const Capture& capture, QSize size, bool prefersResult = false);

/// What there is to say and show of a capture's file. Slow to make, so not for the UI thread.
struct CaptureSummary {
    static CaptureSummary of(const Capture& capture, const QString& file);

    struct Line {
        QString name;
        QString detail;
        QString size;
    };

    QImage picture;
    std::vector<Line> lines;
};

/// A capture's picture, and below it all that its file holds, with sizes.
class ContentsView : public QWidget {
    Q_OBJECT

public:
    explicit ContentsView(QSize pictureSize);

    void setPicture(const QImage& picture);
    void setSummary(const CaptureSummary& summary);

private:
    QLabel* picture_;
    QBoxLayout* lines_;
};

} // namespace seedscope

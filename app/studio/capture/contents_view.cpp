#include "app/studio/capture/contents_view.h"

#include "widgets/chrome/controls.h"
#include "widgets/render/picture.h"
#include "widgets/report/report.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>

namespace seedscope {
QImage pictureOf(const Capture& capture, QSize size, bool prefersResult) {
    QImage image;
    if (capture.seed && capture.seed->result && (prefersResult || capture.screenshot.empty())) {
        // Painted large and then averaged down, or walls one tile thick would come and go.
        image = Picture(*capture.seed->result).toImage(size, {}, 2);
        image.setDevicePixelRatio(1);
    } else {
        image.loadFromData(QByteArray::fromStdString(capture.screenshot), "PNG");
    }
    return image.isNull() ? image
                          : image.scaled(size, Qt::KeepAspectRatio, Qt::SmoothTransformation);
}

CaptureSummary CaptureSummary::of(const Capture& capture, const QString& file) {
    constexpr QSize largest = {1120, 700};
    CaptureSummary summary = {pictureOf(capture, largest)};
    for (const auto& [name, detail, bytes] : contentsOf(capture)) {
        summary.lines.push_back({QString::fromStdString(name), QString::fromStdString(detail),
                                 QString::fromStdString(bytes > 0 ? bytesText(bytes) : "")});
    }
    summary.lines.push_back({QObject::tr("The file"), QFileInfo(file).fileName(),
                             QString::fromStdString(bytesText(QFileInfo(file).size()))});
    return summary;
}

ContentsView::ContentsView(QSize pictureSize)
    : picture_(plainLabel({}, "picture")), lines_(column(nullptr, 5)) {
    setObjectName("contents");
    picture_->setFixedSize(pictureSize);
    picture_->setAlignment(Qt::AlignCenter);
    setFixedWidth(pictureSize.width());
    QBoxLayout* layout = column(this, 12);
    layout->addWidget(picture_);
    layout->addLayout(lines_);
    layout->addStretch();
}

void ContentsView::setPicture(const QImage& picture) {
    if (picture.isNull()) {
        picture_->setText(tr("No picture"));
        return;
    }
    QImage fitted = picture.scaled((picture_->size() - QSize(2, 2)) * devicePixelRatioF(),
                                   Qt::KeepAspectRatio, Qt::SmoothTransformation);
    fitted.setDevicePixelRatio(devicePixelRatioF());
    picture_->setPixmap(QPixmap::fromImage(fitted));
}

void ContentsView::setSummary(const CaptureSummary& summary) {
    setPicture(summary.picture);
    clear(lines_);
    for (const auto& [name, detail, size] : summary.lines) {
        QLabel* title = plainLabel(name);
        title->setFixedWidth(84);
        QLabel* words = confinedLabel("muted");
        words->setText(detail);
        auto* line = new QWidget;
        QBoxLayout* parts = row(line, 10);
        parts->addWidget(title, 0, Qt::AlignTop);
        parts->addWidget(words, 1);
        parts->addWidget(plainLabel(size, "muted"), 0, Qt::AlignTop);
        lines_->addWidget(line);
    }
}

} // namespace seedscope

#include "widgets/report/pictures.h"

#include "widgets/render/picture.h"
#include "widgets/render/pin.h"
#include "widgets/report/report.h"
#include "widgets/report/summary.h"

#include <QBuffer>
#include <QPainter>
#include <QRegularExpression>

namespace seedscope {
namespace {

constexpr QRgb paper = 0xff1f232b;
constexpr QRgb canvas = 0xff14161c;
constexpr QRgb ink = 0xffe3e6ec;
constexpr QRgb mutedInk = 0xff9aa2b1;

struct CaptionLine {
    QString text;
    QRgb colour = mutedInk;
    int pixels = 14;
};

std::vector<CaptionLine> captionOf(const Capture& capture) {
    constexpr qsizetype longest = 400;
    constexpr std::size_t mostLines = 300;
    const report::Summary summary = report::summaryOf(capture);
    std::vector<CaptionLine> lines;
    const auto add = [&](const std::string& text, QRgb colour = mutedInk, int pixels = 14) {
        const QString line =
            QString::fromStdString(text).simplified().remove(QRegularExpression("[[:cntrl:]]"));
        if (!line.isEmpty()) {
            lines.push_back(
                {line.size() > longest ? line.left(longest) + "…" : line, colour, pixels});
        }
    };
    add(summary.title, ink, 20);
    add(summary.note, ink);
    if (capture.incident && !capture.incident->findings.empty()) {
        add(capture.incident->findings.front().summary, ink);
    }
    add(summary.link);
    if (capture.incident) {
        for (const CapturedPeer& peer : capture.incident->peers) {
            if (lines.size() < mostLines) {
                add(fmt::format("{} ({}): {}", peer.name, peer.role,
                                peer.build.empty() ? "build not given" : "build " + peer.build));
            }
        }
    }
    add(summary.origin);
    return lines;
}

/// Gives the height that it took.
int drawCaption(QPainter& painter, const std::vector<CaptionLine>& lines, int width) {
    constexpr int margin = 20;
    constexpr int gap = 5;
    int y = margin - gap;
    for (const auto& [text, colour, pixels] : lines) {
        QFont font("Inter");
        font.setPixelSize(pixels);
        font.setWeight(&text == &lines.front().text ? QFont::DemiBold : QFont::Normal);
        painter.setFont(font);
        painter.setPen(QColor(colour));
        QTextOption wrapping;
        wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        const QRectF room(margin, y, width - 2 * margin, 1000);
        painter.drawText(room, text, wrapping);
        y += static_cast<int>(painter.boundingRect(room, text, wrapping).height()) + gap;
    }
    return y + margin - 2 * gap;
}

} // namespace

QImage report::resultImage(const Capture& capture) {
    if (!capture.seed || !capture.seed->result) {
        return {};
    }
    constexpr double margin = 28;
    const Picture picture(*capture.seed->result);
    const Rect bounds = picture.artifact().bounds;
    const double fitting = std::min(1400 / bounds.width, 1000 / bounds.height);
    const double scale = fitting >= 1 ? std::floor(fitting) : fitting; // for tiles of one size
    const QSize size = (QSizeF(bounds.width, bounds.height) * scale).toSize().expandedTo({1, 1}) +
                       QSize(2, 2) * margin;
    const Viewport view = Viewport::fitting(bounds, size, margin);
    QImage image(size, QImage::Format_RGB32);
    image.fill(canvas);
    QPainter painter(&image);
    painter.setClipRect(view.toScreen(bounds));
    painter.fillRect(image.rect(), QColor::fromRgba(picture.artifact().ground));
    picture.paint(painter, view);
    painter.setClipping(false);
    // A pin in a game's world is not in tiles.
    if (const std::optional<Point> pin = capture.view.pin;
        pin && !capture.incident && view.shows(view.toScreen(*pin), 0)) {
        drawPin(painter, view.toScreen(*pin));
    }
    return image;
}

std::string report::pngOf(const QImage& image) {
    constexpr int quickCompression = 60;
    QBuffer buffer;
    image.save(&buffer, "PNG", quickCompression);
    return buffer.data().toStdString();
}

std::string reportPng(const Capture& capture) {
    constexpr int narrowest = 720;
    constexpr int widestAtFullSize = 2000;
    const Capture shared = shareable(capture);
    QImage picture = QImage::fromData(QByteArrayView(shared.screenshot), "PNG");
    if (picture.isNull()) {
        picture = report::resultImage(shared);
    }
    // A screenshot of a dense display gets a caption to match.
    const int ratio = picture.width() > widestAtFullSize ? 2 : 1;
    const int width = std::max(picture.width(), narrowest);
    const std::vector<CaptionLine> lines = captionOf(shared);
    QImage trial(1, 1, QImage::Format_RGB32);
    QPainter measuring(&trial);
    const int height = drawCaption(measuring, lines, width / ratio) * ratio;

    QImage image(width, picture.height() + height, QImage::Format_RGB32);
    image.fill(paper);
    QPainter painter(&image);
    painter.fillRect(0, 0, width, picture.height(), QColor(canvas));
    painter.drawImage((width - picture.width()) / 2, 0, picture);
    painter.translate(0, picture.height());
    painter.scale(ratio, ratio);
    drawCaption(painter, lines, width / ratio);
    painter.end();
    return report::pngOf(image);
}

} // namespace seedscope

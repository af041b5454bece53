#include "app/studio/capture/screenshot.h"

#include "genlib/formats/privacy.h"
#include "netdebug/incident/addresses.h"
#include "widgets/theme/theme.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QStatusBar>

namespace seedscope {
namespace {

const char* const assetsProperty = "showsAssets";

/// Paints over the text in a picture of a window, where that text would give something away.
class Censor {
public:
    Censor(QImage& image, const QWidget& window) : image_(image), window_(window) {
        QStringList names = {qEnvironmentVariable("USER"), qEnvironmentVariable("LOGNAME"),
                             QDir::home().dirName()};
        names.removeAll(QString());
        for (QString& name : names) {
            name = QRegularExpression::escape(name);
        }
        // A folder that bears the user's name, which is how an asset row shows the home folder.
        userName_.setPattern(
            names.empty() ? "(?!)" : QString(R"(^(%1)$|(?<![\w-])(%1)(?=/))").arg(names.join('|')));
    }

    void review(const QWidget& widget) {
        const QRect all = widget.contentsRect();
        if (const auto* label = qobject_cast<const QLabel*>(&widget)) {
            review(widget, all, label->text());
        } else if (const auto* entry = qobject_cast<const QLineEdit*>(&widget)) {
            review(widget, all.adjusted(4, 2, -4, -2), entry->text());
        } else if (const auto* choice = qobject_cast<const QComboBox*>(&widget)) {
            review(widget, all.adjusted(4, 2, -4, -2), choice->currentText());
        } else if (const auto* button = qobject_cast<const QAbstractButton*>(&widget)) {
            review(widget, all, button->text());
        } else if (const auto* page = qobject_cast<const QPlainTextEdit*>(&widget)) {
            review(widget, all, page->toPlainText());
        } else if (const auto* bar = qobject_cast<const QStatusBar*>(&widget)) {
            review(widget, all.adjusted(4, 2, 0, 0), bar->currentMessage());
        } else if (const auto* view = qobject_cast<const QAbstractItemView*>(&widget)) {
            reviewRows(*view);
        }
    }

private:
    void reviewRows(const QAbstractItemView& view) {
        const QAbstractItemModel* model = view.model();
        if (model == nullptr) {
            return;
        }
        for (int row = std::max(view.indexAt({4, 4}).row(), 0); row < model->rowCount(); ++row) {
            // Some models keep their count of columns to themselves.
            for (QModelIndex cell = model->index(row, 0); cell.isValid();
                 cell = cell.siblingAtColumn(cell.column() + 1)) {
                const QRect area = view.visualRect(cell);
                if (area.top() > view.viewport()->height()) {
                    return;
                }
                review(*view.viewport(), area, cell.data().toString());
            }
        }
    }

    void review(const QWidget& widget, QRect area, const QString& text) {
        const QString clean =
            QString::fromStdString(withoutAddresses(withoutSecrets(text.toStdString())))
                .replace(userName_, "home");
        const QPoint corner = widget.mapTo(&window_, QPoint());
        const QRect seen = (widget.visibleRegion().boundingRect() & area).translated(corner);
        if (clean == text || seen.isEmpty()) {
            return;
        }
        const QColor ground = image_.pixelColor(seen.topRight() * image_.devicePixelRatio());
        QPainter painter(&image_);
        painter.setClipRect(seen);
        painter.fillRect(seen, ground);
        painter.setFont(widget.font());
        painter.setPen(widget.palette().color(QPalette::WindowText));
        painter.drawText(area.translated(corner), Qt::AlignVCenter | Qt::TextWordWrap, clean);
    }

    QImage& image_;
    const QWidget& window_;
    QRegularExpression userName_;
};

} // namespace

void markAsShowingAssets(QWidget& widget) {
    widget.setProperty(assetsProperty, true);
}

Screenshot Screenshot::of(QWidget& window) {
    QImage image = window.grab().toImage().convertToFormat(QImage::Format_RGB32);
    QList<QWidget*> parts = window.findChildren<QWidget*>();
    parts.removeIf(
        [&](const QWidget* part) { return !part->isVisible() || part->window() != &window; });
    Censor censor(image, window);
    for (const QWidget* part : parts) {
        censor.review(*part);
    }
    Screenshot shot = {image, image};
    for (const QWidget* part : parts) {
        if (part->property(assetsProperty).toBool()) {
            const QRect area(part->mapTo(&window, QPoint()), part->size());
            QPainter painter(&shot.withoutAssets);
            painter.fillRect(area, theme().canvas);
            painter.setPen(theme().muted);
            painter.drawText(area, Qt::AlignCenter, QObject::tr("Left out"));
        }
    }
    return shot;
}

} // namespace seedscope

#include "widgets/theme/icons.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace seedscope {
namespace {

class ThemedIconEngine : public QIconEngine {
public:
    ThemedIconEngine(QString name, QColor Theme::* colour)
        : name_(std::move(name)), colour_(colour) {}

    [[nodiscard]] QIconEngine* clone() const override {
        return new ThemedIconEngine(name_, colour_);
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
               QIcon::State state) override {
        const double ratio = painter->device()->devicePixelRatioF();
        painter->drawPixmap(rect, pixmap(rect.size() * ratio, mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override {
        const QString colour = (mode == QIcon::Disabled ? theme().faint : theme().*colour_).name();
        const QString key = QString("%1 %2 %3").arg(name_, colour).arg(size.width());
        QPixmap pixmap;
        if (!QPixmapCache::find(key, &pixmap)) {
            QFile file(":/icons/" + name_ + ".svg");
            file.open(QFile::ReadOnly);
            pixmap = QPixmap(size);
            pixmap.fill(Qt::transparent);
            QPainter painter(&pixmap);
            QSvgRenderer(file.readAll().replace("currentColor", colour.toUtf8())).render(&painter);
            painter.end();
            QPixmapCache::insert(key, pixmap);
        }
        return pixmap;
    }

private:
    QString name_;
    QColor Theme::* colour_;
};

} // namespace

QIcon themedIcon(const QString& name, QColor Theme::* colour) {
    return QIcon(new ThemedIconEngine(name, colour));
}

} // namespace seedscope

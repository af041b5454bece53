#include "app/studio/rooms/dungeon_marks.h"

#include "app/studio/design/result_view.h"
#include "widgets/canvas/fact_card.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace seedscope {
namespace {

/// The accent of either theme would be lost among blue walls.
constexpr QRgb outlineColour = 0xffff9f1c;

void addOutline(const PlacedRoom& room, const Viewport& view, QList<QLineF>& lines) {
    constexpr Cell corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    const auto onScreen = [&](Cell cell) {
        return view.toScreen((room.tilesPosition + cell).corner());
    };
    if (!QRectF(onScreen({}), onScreen(room.tiles->extent())).intersects({{}, view.size})) {
        return;
    }
    for (const Cell cell : cellsOf(*room.tiles)) {
        for (const Side side : allSides) {
            if ((*room.tiles)[cell] != 0 && room.tiles->valueOr(cell + stepTowards(side), 0) == 0) {
                const auto i = static_cast<int>(side);
                lines.append({onScreen(cell + corners[i]), onScreen(cell + corners[i + 1])});
            }
        }
    }
}

} // namespace

DungeonMarks::DungeonMarks(ResultView* view) : QWidget(view), view_(view) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    lower();
    view->installEventFilter(this);
}

void DungeonMarks::setRoom(const std::string& room) {
    if (std::exchange(room_, room) != room) {
        update();
    }
}

const RoomsLayer* DungeonMarks::rooms() const {
    if (view_->picture()) {
        for (const Layer& layer : view_->picture()->artifact().layers) {
            if (const auto* found = std::get_if<RoomsLayer>(&layer.content)) {
                return found;
            }
        }
    }
    return nullptr;
}

bool DungeonMarks::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        resize(view_->size());
        // The dungeon has moved away under the pointer, and its hover card would be of another
        // place.
        QEvent leave(QEvent::Leave);
        QCoreApplication::sendEvent(view_, &leave);
    } else if (const auto* mouse = dynamic_cast<QMouseEvent*>(event)) {
        followMouse(*mouse);
    }
    return false;
}

void DungeonMarks::followMouse(const QMouseEvent& event) {
    pointer_ = event.position();
    if (event.type() == QEvent::MouseButtonPress && event.button() == Qt::LeftButton) {
        pressed_ = pointer_;
    } else if (pressed_ &&
               (pointer_ - *pressed_).manhattanLength() >= QApplication::startDragDistance()) {
        pressed_.reset();
    } else if (event.type() == QEvent::MouseButtonRelease && std::exchange(pressed_, {}) &&
               rooms() != nullptr) {
        if (const PlacedRoom* room = rooms()->roomAt(cellAt(view_->view().toWorld(pointer_)))) {
            emit clicked(std::string(room->source));
        }
    }
}

void DungeonMarks::paintEvent(QPaintEvent*) {
    if (room_.empty() || rooms() == nullptr) {
        return;
    }
    QList<QLineF> lines;
    for (const PlacedRoom& room : rooms()->items) {
        if (room.source == room_ && room.tiles != nullptr) {
            addOutline(room, view_->view(), lines);
        }
    }
    QPainter painter(this);
    painter.setPen(QPen(QColor(outlineColour), 2));
    painter.drawLines(lines);
    // Again, so that no outline runs through it.
    if (const std::vector<Fact> facts = view_->factsAtPointer(); !facts.empty()) {
        paintFactCard(painter, facts, pointer_, rect());
    }
}

} // namespace seedscope

#pragma once

#include "app/studio/rooms/room_editor.h"
#include "app/studio/rooms/room_list.h"
#include "genlib/formats/link.h"
#include "tests/studio/studio.h"
#include "tests/support/worlds.h"
#include "widgets/sprite/sprite_view.h"

#include <QLabel>
#include <QPushButton>

namespace seedscope::test {

/// A sprite in the letters of `Folder::draw`.
inline QStringList rowsOf(const QImage& image) {
    const QMap<QRgb, QChar> letters = {{0, ' '},          {0xff000000, '#'}, {0xffffffff, '.'},
                                       {0xff00ff00, '+'}, {0xffff0000, 'm'}, {0xffffff00, 'c'}};
    QStringList rows(image.height());
    for (const Cell cell : CellRange{{image.width(), image.height()}}) {
        rows[cell.y] += letters.value(image.pixel(cell.x, cell.y), '?');
    }
    return rows;
}

/// The real window, with the room editor used through mouse and keyboard.
struct Editor : Studio {
    explicit Editor(const QString& roomSet = {}) : Studio("jigsaw") {
        if (!roomSet.isEmpty()) {
            design->open(QString::fromStdString(toLink(
                withoutDemandsOnRooms(recipeOf("jigsaw", {"room_set=" + roomSet.toStdString()})))));
        }
        settleAll();
    }

    [[nodiscard]] RoomEditor* pane() const { return find<RoomEditor>(); }
    [[nodiscard]] SpriteView* sheet() const { return find<SpriteView>(); }
    [[nodiscard]] QListWidget* list() const { return find<QListWidget>("rooms.list"); }
    [[nodiscard]] QStringList onSheet() const { return rowsOf(imageOf(sheet()->sprite())); }

    void settleAll() const {
        if (!QTest::qWaitFor([this] { return pane()->isSettled() && design->isSettled(); },
                             60000)) {
            throw std::runtime_error("the editor did not catch up");
        }
    }

    void toggle() {
        view()->setFocus();
        press(Qt::Key_E);
        settleAll();
    }

    void undo() { press(Qt::Key_Z, Qt::ControlModifier); }
    void redo() { press(Qt::Key_Y, Qt::ControlModifier); }

    [[nodiscard]] QString findings() const {
        settleAll();
        QString text;
        for (const QListWidgetItem* item :
             find<QListWidget>("rooms.findings")->findItems({}, Qt::MatchContains)) {
            text += item->text() + '\n';
        }
        return text;
    }

    void choose(const QString& room) const {
        settleAll();
        QListWidgetItem* item = list()->findItems(room, Qt::MatchExactly).at(0);
        list()->scrollToItem(item);
        QTest::mouseClick(list()->viewport(), Qt::LeftButton, {},
                          list()->visualItemRect(item).center());
    }

    static void drag(Canvas* canvas, Cell from, Cell to, Qt::MouseButton button = Qt::LeftButton) {
        QCoreApplication::processEvents(); // lets the layout settle
        const QPoint end = canvas->view().toScreen(to.centre()).toPoint();
        QTest::mousePress(canvas, button, {}, canvas->view().toScreen(from.centre()).toPoint());
        QTest::mouseMove(canvas, end);
        QTest::mouseRelease(canvas, button, {}, end);
    }

    void paint(const QString& ink, Cell from, Cell to) const {
        click("ink." + ink);
        drag(sheet(), from, to);
    }

    void takeRemedy(const char* banner) const { find<QPushButton>({}, find(banner))->click(); }

    /// Triggers an action, and types a name into its dialog. Returns the objection, if any.
    QString name(const QString& action, const QString& typed) {
        settleAll();
        QString objection;
        QTimer::singleShot(0, &window, [&] {
            QWidget* dialog = QApplication::activeModalWidget();
            type(dialog->findChild<QLineEdit*>(), typed);
            objection = dialog->findChildren<QLabel*>().last()->text();
            dialog->close();
        });
        find<QAction>(action)->trigger();
        activate();
        return objection;
    }
};

} // namespace seedscope::test

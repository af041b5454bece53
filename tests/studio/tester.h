#pragma once

#include "app/studio/capture/review_sheet.h"
#include "tests/studio/studio.h"
#include "tests/support/worlds.h"

#include <QClipboard>
#include <QDirIterator>
#include <QLabel>
#include <QListView>
#include <QPushButton>

namespace seedscope::test {

/// A user's home folder, with their settings and documents, for this process and those it starts.
struct UserHome : Folder {
    UserHome() {
        qputenv("HOME", path().toUtf8());
        qunsetenv("XDG_CONFIG_HOME");
        qunsetenv("XDG_DATA_HOME");
        keepSettingsIn(filePath(".config"));
    }

    [[nodiscard]] QDir captures() const { return filePath("Documents/Seedscope Captures"); }

    /// All its files, apart from the settings.
    [[nodiscard]] QStringList files() const {
        QStringList found;
        for (QDirIterator file(path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             file.hasNext();) {
            if (const QString name = QDir(path()).relativeFilePath(file.next());
                !name.startsWith(".config")) {
                found << name;
            }
        }
        found.sort();
        return found;
    }

    /// Draws a small room set, and gives the link of a dungeon made from it.
    QString drawRooms(const QString& folder = "game/rooms") {
        draw(folder + "/cross.png", crossroads);
        draw(folder + "/lair.png", lair);
        return "seedscope:jigsaw/1/7,room_count=12,room_set=" + filePath(folder);
    }
};

inline Capture captureOf(const Recipe& recipe, const std::string& note = {},
                         const std::string& expectation = {}) {
    return {.note = note, .seed = must(captureSeed(must(tryPlan(recipe)), expectation))};
}

inline Capture readBack(const QString& file) {
    return must(readCapture(file.toStdString()));
}

inline QString clipboard() {
    return QGuiApplication::clipboard()->text();
}

/// The real window, with what it takes to make and open captures.
struct Tester : Studio {
    using Studio::Studio;

    static void await(const std::function<bool()>& condition, const char* what) {
        if (!QTest::qWaitFor(condition, 60000)) {
            throw std::runtime_error(what);
        }
    }

    [[nodiscard]] ReviewSheet* sheet() const { return find<ReviewSheet>(); }
    [[nodiscard]] QString text(const QString& label) const { return find<QLabel>(label)->text(); }

    /// Presses the capture key, and gives the file once it is there.
    QString shoot() {
        settle();
        press(Qt::Key_F12);
        await([this] { return sheet()->isActiveWindow(); }, "the sheet did not open");
        return written();
    }

    [[nodiscard]] QString written() const {
        await([this] { return sheet()->isSettled(); }, "the capture was not written");
        return sheet()->file();
    }

    static void typeOn(const QString& text) {
        for (const QChar letter : text) {
            QTest::keyClick(QApplication::focusWidget(), letter.toLatin1()); // a tab moves on
        }
    }

    void awaitClosing() {
        await([] { return QApplication::activeModalWidget() == nullptr; }, "the sheet stayed");
        activate();
    }

    void finish(Qt::Key key = Qt::Key_Return) {
        QTest::keyClick(QApplication::focusWidget(), key);
        awaitClosing();
    }

    /// Clicks a button of the sheet, and gives its file dialog a name.
    void answerOnSheet(const QString& button, const QString& file) {
        QTimer::singleShot(0, &window, [file] {
            // Typing would unselect the capture's present file.
            QApplication::activeModalWidget()->findChild<QListView*>("listView")->clearSelection();
            acceptFileDialog(file);
        });
        find<QPushButton>(button)->click();
    }

    void open(const QString& file) {
        answer("file.open", file);
        settle();
    }

    void remedy(const char* banner) const {
        find<QPushButton>({}, find(banner))->click();
        settle();
    }

    /// With nothing focused or pointed at.
    [[nodiscard]] QImage canvas() const {
        settle();
        QEvent leave(QEvent::Leave);
        QCoreApplication::sendEvent(view(), &leave);
        QCoreApplication::processEvents();
        return view()->grab().toImage();
    }
};

} // namespace seedscope::test

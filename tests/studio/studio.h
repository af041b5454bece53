#pragma once

#include "app/studio/design/design_workspace.h"
#include "app/studio/design/result_view.h"
#include "app/studio/main_window.h"
#include "tests/support/file_dialog.h"
#include "widgets/chrome/banner.h"

#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QSettings>
#include <QSlider>
#include <QTest>
#include <QTimer>

namespace seedscope::test {

/// Keeps the studio's settings in `folder`, away from the user's own.
inline void keepSettingsIn(const QString& folder) {
    QCoreApplication::setOrganizationName("Seedscope tests");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder);
}

/// The real window on its Design workspace, used through mouse and keyboard.
struct Studio {
    explicit Studio(const QString& source = {}) : design(new DesignWorkspace) {
        window.addWorkspace(design);
        if (!source.isEmpty()) {
            design->open(source);
        }
        window.resize(1440, 900);
        window.show();
        activate();
        settle();
    }

    /// Not one that has been replaced and waits to be deleted.
    template <class Widget = QWidget>
    [[nodiscard]] Widget* find(const QString& name = {}, const QObject* within = nullptr) const {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        auto* found = (within != nullptr ? within : &window)->findChild<Widget*>(name);
        if (found == nullptr) {
            throw std::runtime_error("no widget " + name.toStdString());
        }
        return found;
    }

    template <class Widget>
    [[nodiscard]] Widget* inRow(const QString& key, const QString& name = {}) const {
        return find<Widget>(name, find("param." + key));
    }

    [[nodiscard]] ResultView* view() const { return find<ResultView>(); }
    [[nodiscard]] const Recipe& recipe() const { return design->document().recipe(); }
    [[nodiscard]] QString banner(const char* name) const { return find<Banner>(name)->text(); }

    void activate() {
        window.activateWindow();
        if (!QTest::qWaitForWindowActive(&window)) {
            throw std::runtime_error("the window did not become active");
        }
    }

    void settle() const {
        if (!QTest::qWaitFor([this] { return design->isSettled(); }, 60000)) {
            throw std::runtime_error("the picture did not catch up");
        }
    }

    /// The digest of what the canvas shows, once it has caught up.
    [[nodiscard]] std::string shown() const {
        settle();
        return digestOf(view()->picture()->artifact());
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(window.windowHandle(), key, modifiers);
    }

    void click(const QString& name) const {
        QTest::mouseClick(find(name), Qt::LeftButton, {}, {8, 8});
    }

    static void type(QLineEdit* entry, const QString& text) {
        entry->setFocus();
        entry->selectAll();
        QTest::keyClicks(entry, text);
        QTest::keyClick(entry, Qt::Key_Return);
    }

    void set(const QString& key, const QString& text) const { type(inRow<QLineEdit>(key), text); }

    static QPoint along(const QSlider* slider, double share) {
        return {static_cast<int>(slider->width() * share), slider->height() / 2};
    }

    /// Triggers an action, and gives its file dialog a name.
    void answer(const QString& action, const QString& file) {
        QTimer::singleShot(0, &window, [file] { acceptFileDialog(file); });
        find<QAction>(action)->trigger();
        activate();
    }

    MainWindow window;
    DesignWorkspace* design;
};

} // namespace seedscope::test

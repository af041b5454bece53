#pragma once

#include "app/studio/debug/debug_workspace.h"
#include "app/studio/debug/side_tabs.h"
#include "app/studio/main_window.h"
#include "genlib/core/files.h"
#include "tests/netdebug/fake_peer.h"
#include "tests/netdebug/streams.h"
#include "tests/support/file_dialog.h"
#include "tests/support/test.h"
#include "widgets/plots/time_plot.h"
#include "widgets/timeline/timeline.h"
#include "widgets/world/world_view.h"

#include <QAbstractButton>
#include <QLabel>
#include <QLineEdit>
#include <QTabBar>
#include <QTemporaryDir>

namespace seedscope::test {

/// Keeps the settings and recordings of this process, and of those that it starts, away from the
/// user's own. Gives the folder that they are in.
inline QDir privateHome() {
    static const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    QCoreApplication::setOrganizationName("Seedscope tests");
    return home.path();
}

/// Saves a game's streams in the folder, and gives their paths.
inline QStringList saveStreams(const QDir& folder, const std::vector<std::string>& streams) {
    QStringList files;
    for (const std::string& stream : streams) {
        files << folder.filePath(QString("peer%1.jsonl").arg(files.size()));
        must(writeFile(files.back().toStdString(), stream));
    }
    return files;
}

/// The real window, open on the Debug workspace.
struct DebugWindow {
    explicit DebugWindow(const QString& sandbox = program("seedscope-sandbox"))
        : workspace(new DebugWorkspace(sandbox)) {
        window.addWorkspace(workspace);
        window.resize(1440, 900);
        window.show();
        if (!QTest::qWaitForWindowActive(&window)) {
            throw std::runtime_error("the window did not open");
        }
    }

    /// Throws if there is none.
    template <class Widget>
    [[nodiscard]] Widget* find(const QString& name = {}) const {
        for (Widget* widget : window.findChildren<Widget*>(name)) {
            if (widget->isVisible()) {
                return widget;
            }
        }
        throw std::runtime_error(fmt::format(
            "no {} '{}' is shown", Widget::staticMetaObject.className(), name.toStdString()));
    }

    /// Clicks the last button shown with that text.
    void click(const QString& text) const {
        const auto buttons = window.findChildren<QAbstractButton*>();
        const auto found = std::find_if(buttons.rbegin(), buttons.rend(), [&](auto* button) {
            return button->isVisible() && button->text() == text;
        });
        QVERIFY2(found != buttons.rend(), qPrintable("no button says " + text));
        QTest::mouseClick(*found, Qt::LeftButton, {}, {8, (*found)->height() / 2});
    }

    /// The labels shown within the widget of that name, or within the whole window.
    [[nodiscard]] QString text(const QString& name = {}) const {
        const QWidget* widget = name.isNull() ? &window : window.findChild<QWidget*>(name);
        QStringList lines;
        for (const QLabel* label :
             widget != nullptr ? widget->findChildren<QLabel*>() : QList<QLabel*>()) {
            lines << (label->isVisible() ? label->text() : "");
        }
        return lines.join('\n');
    }

    [[nodiscard]] WorldView& world() const { return *window.findChild<WorldView*>(); }
    [[nodiscard]] const Scene& scene() const { return world().scene(); }

    [[nodiscard]] const std::vector<PlotSeries>& plot(const QString& name) const {
        return window.findChild<TimePlot*>("plot." + name)->series();
    }

    /// The longest error line on the canvas, in pixels.
    [[nodiscard]] double longestError() const {
        double longest = 0;
        for (const PeerSightings& peer : scene().peers) {
            for (const Sighting& entity : peer.entities) {
                longest = std::max(
                    longest, distance(entity.position, entity.truth.value_or(entity.position)));
            }
        }
        return longest * world().view().scale;
    }

    /// A peer that dials the studio, which listens on a free port for it.
    FakePeer& connectPeer(const std::string& stream) {
        DebugSession& session = workspace->session();
        if (!session.hub().listening()) {
            must(session.listen("0"));
        }
        FakePeer& peer = peers.emplace_back(*session.hub().listening());
        peer.send(stream);
        return peer;
    }

    /// Returns once they are diagnosed and on screen.
    void open(const QStringList& files) const {
        workspace->take(files);
        waitFor([this] { return !workspace->isBusyWithFiles(); });
    }

    void open(const std::vector<std::string>& streams) const {
        open(saveStreams(folder.path(), streams));
    }

    /// Throws if it does not come true.
    static void waitFor(const std::function<bool()>& condition) {
        constexpr int patience = 60'000;
        if (!QTest::qWaitFor(condition, patience)) {
            throw std::runtime_error("waited in vain");
        }
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::keyClick(window.windowHandle(), key, modifiers);
    }

    /// Replaces the text of a field, and presses Enter.
    static void type(QLineEdit* field, const QString& text) {
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
    }

    /// Gives a name to the file dialog that `ask` opens.
    void answerFileDialog(const QString& name, const std::function<void()>& ask) {
        QTimer poll;
        poll.callOnTimeout([name] {
            if (QApplication::activeModalWidget() != nullptr) {
                acceptFileDialog(name);
            }
        });
        poll.start(10);
        ask();
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
    }

    void showTab(SideTabs::Tab tab) const {
        QTabBar* bar = find<SideTabs>()->tabBar();
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
    }

    [[nodiscard]] const Transport& transport() const { return workspace->transport(); }
    [[nodiscard]] double cursor() const { return transport().cursor(); }
    [[nodiscard]] Timeline& timeline() const { return *find<Timeline>(); }

    QDir home = privateHome();
    QTemporaryDir folder;
    std::deque<FakePeer> peers;
    MainWindow window;
    DebugWorkspace* workspace;
};

} // namespace seedscope::test

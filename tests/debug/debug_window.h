#pragma once

#include "app/studio/debug/debug_workspace.h"
#include "app/studio/main_window.h"
#include "tests/support/test.h"
#include "widgets/plots/time_plot.h"
#include "widgets/world/world_view.h"

#include <QAbstractButton>
#include <QLabel>

namespace seedscope::test {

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

    MainWindow window;
    DebugWorkspace* workspace;
};

} // namespace seedscope::test

#pragma once

#include "app/studio/explore/explore_workspace.h"
#include "tests/studio/studio.h"
#include "widgets/sheet/contact_sheet.h"

#include <QComboBox>
#include <QLabel>

namespace seedscope::test {

/// The real window on its Explore workspace, used through mouse and keyboard.
struct Explorer {
    /// Explore is not shown yet.
    Explorer(const QString& source, const QString& seeds)
        : studio(source), explore(new ExploreWorkspace(*studio.design)) {
        studio.window.addWorkspace(explore);
        setSeeds(seeds);
    }

    void show() {
        studio.press(Qt::Key_2, Qt::ControlModifier);
        settle();
    }

    void settle(int milliseconds = 120'000) const {
        if (!QTest::qWaitFor([this] { return explore->isSettled(); }, milliseconds)) {
            throw std::runtime_error("Explore did not catch up");
        }
    }

    template <class Widget = QWidget>
    [[nodiscard]] Widget* find(const QString& name = {}) const {
        return studio.find<Widget>(name, explore);
    }

    template <class Widget>
    [[nodiscard]] Widget* inRow(const QString& key) const {
        return studio.find<Widget>({}, find("param." + key));
    }

    [[nodiscard]] QString text(const QString& label) const { return find<QLabel>(label)->text(); }
    [[nodiscard]] ContactSheet* sheet() const { return find<ContactSheet>(); }

    void setSeeds(const QString& seeds) const {
        Studio::type(studio.find<QComboBox>("survey.seeds")->lineEdit(), seeds);
    }

    void choose(const QString& box, const QString& text) const {
        auto* choice = find<QComboBox>(box);
        choice->setCurrentText(text);
        emit choice->activated(choice->currentIndex());
    }

    /// The seeds on the sheet, once it has caught up.
    [[nodiscard]] std::vector<Seed> listed() const {
        settle();
        std::vector<Seed> seeds;
        for (const std::uint32_t row : explore->reading()->rows) {
            seeds.push_back(explore->reading()->survey.at(row).seed);
        }
        return seeds;
    }

    static void drag(QWidget* widget, QPointF from, QPointF to) {
        QTest::mousePress(widget, Qt::LeftButton, {}, from.toPoint());
        QTest::mouseMove(widget, to.toPoint());
        QTest::mouseRelease(widget, Qt::LeftButton, {}, to.toPoint());
    }

    Studio studio;
    ExploreWorkspace* explore;
};

} // namespace seedscope::test

#include "app/studio/tuning/influence_list.h"
#include "app/studio/tuning/study_pane.h"
#include "app/studio/tuning/tune_dialog.h"
#include "tests/explore/explorer.h"
#include "tests/support/command_line.h"
#include "widgets/plots/response_plot.h"

#include <QCheckBox>
#include <QMenu>
#include <QPushButton>
#include <QTemporaryDir>
#include <QToolButton>

using namespace seedscope;
using namespace seedscope::test;

namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr int patience = 120'000;

struct Designer : Explorer {
    Designer() : Explorer("jigsaw", "2000") { show(); }

    void click(const QString& name) const { find<QAbstractButton>(name)->click(); }

    [[nodiscard]] const Goal& goal(const char* name) const {
        return studio.recipe().goals.at(name);
    }

    [[nodiscard]] QLineEdit* end(const QString& metric, const QString& which) const {
        return studio.find<QLineEdit>(which, find("target." + metric));
    }

    void addGoal(const QString& name) const {
        click("goals.add");
        Studio::type(qobject_cast<QLineEdit*>(studio.window.focusWidget()), name);
    }

    void addTarget(const QString& label) const {
        QMenu* menu = find<QToolButton>("goal.add")->menu();
        emit menu->aboutToShow();
        for (QAction* item : menu->actions()) {
            if (item->text() == label) {
                item->trigger();
            }
        }
    }

    void setRange(const QString& metric, const QString& least, const QString& most) const {
        Studio::type(end(metric, "least"), least + ' ');
        Studio::type(end(metric, "most"), most + ' ');
    }
};

} // namespace

class TuningTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

private slots:
    void init() {
        keepSettingsIn(folder_.path());
        QSettings().clear();
    }

    /// The walk of docs/tuning.md.
    void anAreaIsTunedUntilItsSeedsMeetAGoal() {
        Designer designer;
        designer.explore->setBrush({{"main_path_length", {0, 100}}});
        designer.addGoal("<b>short</b> & maze-like");
        designer.addTarget("Junctions");
        designer.setRange("junctions", "9", "");
        const Goal wanted = {{"junctions", {9, endless}}, {"main_path_length", {-endless, 100}}};
        QVERIFY(designer.goal("<b>short</b> & maze-like") == wanted);

        designer.click("goal.misses");
        const std::size_t misses = designer.listed().size();
        QVERIFY(misses > 1800);
        const auto shareShown = [&] {
            return designer.text("goal.share").remove('%').remove(u'✓').toDouble();
        };
        QTRY_VERIFY(std::abs(shareShown() - (2000.0 - static_cast<double>(misses)) / 20) < 0.06);

        designer.click("goal.tune");
        designer.click("vary.sprawl");
        designer.click("tune.run");
        QTRY_VERIFY_WITH_TIMEOUT(designer.find("tune.apply")->isVisible(), patience);
        const Recipe before = designer.studio.recipe();
        designer.click("tune.apply");
        designer.studio.activate();
        designer.settle();
        QTRY_VERIFY(designer.text("goal.share").startsWith(u'✓'));
        QVERIFY(shareShown() >= 95);
        QVERIFY(designer.studio.recipe().values.at("sprawl") == before.values.at("sprawl"));

        const QString file = folder_.filePath("crypt.recipe");
        designer.studio.answer("explore.save", file);
        const Finished swept = runCli({"sweep", file, "--seeds", "50001..54000", "--goal",
                                       "<b>short</b> & maze-like", "--json"});
        QVERIFY(swept.json()["matches"].toArray().size() >= 3800);

        designer.studio.design->document().history().undo();
        QVERIFY(designer.studio.recipe().values == before.values);
    }

    void aBadEndIsNamedAndChangesNothing() {
        const Designer designer;
        designer.addGoal("lean");
        designer.addTarget("Linearity");
        designer.setRange("linearity", "20", "45%");
        const Goal wanted = {{"linearity", {0.2, 0.45}}};
        QVERIFY(designer.goal("lean") == wanted);
        Studio::type(designer.end("linearity", "most"), "many");
        VERIFY_CONTAINS(designer.text("goal.complaint"), "Linearity needs a number");
        QVERIFY(designer.goal("lean") == wanted);

        designer.click("goal.remove");
        QVERIFY(designer.studio.recipe().goals.empty());
        designer.studio.design->document().history().undo();
        QCOMPARE(designer.end("linearity", "most")->text(), "45%");
    }

    void unsavedGoalsOutliveAPresetAndAnotherGenerator() {
        const Designer designer;
        designer.addGoal("lean");
        designer.addTarget("Junctions");
        const auto wanted = designer.studio.recipe().goals;
        designer.click("preset.tunnels");
        const Recipe left = designer.studio.recipe();
        QVERIFY(left.goals.contains("lean") && left.goals == wanted);

        designer.click("generator.streams");
        VERIFY_CONTAINS(designer.studio.banner("explore.mishap"), "Your goals stay");
        QMenu* recent = designer.studio.design->menus()[0]->actions()[2]->menu();
        emit recent->aboutToShow();
        recent->actions().at(1)->trigger();
        QVERIFY(designer.studio.recipe() == left);
    }

    void aRecipeThatCannotRunHasNoRatesAndNoInfluences() {
        Designer designer;
        designer.addGoal("lean");
        designer.addTarget("Junctions");
        const auto* share =
            designer.studio.find<QLabel>("share", designer.find("target.junctions"));
        QTRY_VERIFY(share->text().endsWith("pass"));
        Studio::type(designer.inRow<QLineEdit>("exit_distance"), "500");
        QTRY_COMPARE(share->text(), "–");

        designer.studio.press(Qt::Key_4, Qt::AltModifier);
        QTRY_VERIFY_WITH_TIMEOUT(designer.find<StudyPane>()->isSettled(), patience);
        const auto sprawl = designer.find<InfluenceList>()->findItems("Sprawl", Qt::MatchExactly);
        QCOMPARE(sprawl.at(0)->data(Qt::AccessibleDescriptionRole).toString(), "seeds fail");
    }

    void theStudyRanksParametersAndAClickUsesASetting() {
        Designer designer;
        designer.studio.press(Qt::Key_4, Qt::AltModifier);
        designer.choose("study.metric", "Monsters");
        QTRY_VERIFY_WITH_TIMEOUT(designer.find<StudyPane>()->isSettled(), patience);
        auto* ranking = designer.find<InfluenceList>();
        QCOMPARE(ranking->item(0)->text(), "Room count");
        QCOMPARE(ranking->item(1)->text(), "Monster rate");

        ranking->setCurrentRow(1);
        QTRY_VERIFY_WITH_TIMEOUT(designer.find<StudyPane>()->isSettled(), patience);
        auto* plot = designer.find<ResponsePlot>();
        QTest::mouseClick(plot, Qt::LeftButton, {}, {1, plot->height() / 2});
        QVERIFY(designer.studio.recipe().values.at("spawn.monster") == Value("0%"));
    }
};

SEEDSCOPE_TEST(tuning_test, TuningTest)

#include "tuning_test.moc"

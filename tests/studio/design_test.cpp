#include "tests/studio/studio.h"
#include "tests/support/worlds.h"
#include "widgets/chrome/thumbnail.h"
#include "widgets/theme/theme.h"

#include <QLabel>
#include <QToolButton>

using namespace seedscope;
using namespace seedscope::test;

/// Tuning and looking.
class DesignTest : public QObject {
    Q_OBJECT

    static std::string digestFor(const Recipe& recipe) { return digestOf(must(generate(recipe))); }

    static void hover(QWidget* widget, QPointF at) {
        QMouseEvent move(QEvent::MouseMove, at, widget->mapToGlobal(at), Qt::NoButton, Qt::NoButton,
                         {});
        QApplication::sendEvent(widget, &move);
    }

    Folder settings_;

private slots:
    void initTestCase() { keepSettingsIn(settings_.path()); }
    void init() { QSettings().clear(); }

    void thePictureFollowsADragWhichIsOneStepToUndo() {
        Studio studio;
        const std::string before = studio.shown();
        auto* slider = studio.inRow<QSlider>("water");
        QTest::mousePress(slider, Qt::LeftButton, {}, Studio::along(slider, 0.5));
        std::string last = studio.shown();
        for (const double share : {0.4, 0.3, 0.2}) {
            QTest::mouseMove(slider, Studio::along(slider, share));
            QVERIFY(std::exchange(last, studio.shown()) != last);
            QCOMPARE(last, digestFor(studio.recipe()));
            QVERIFY(std::abs(std::get<double>(studio.recipe().values.at("water")) - share) < 0.03);
        }
        QTest::mouseRelease(slider, Qt::LeftButton, {}, Studio::along(slider, 0.2));
        studio.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(studio.shown(), before);
        QCOMPARE(studio.inRow<QLineEdit>("water")->text(), "60");
        studio.press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(studio.shown(), last);
    }

    void ofManyQuickEditsTheLastIsShown() {
        Studio studio("seedscope:island/1/1,width=1024,height=1024");
        for (int i = 0; i < 30; ++i) {
            studio.press(Qt::Key_N);
        }
        QCOMPARE(studio.recipe().seed, 31);
        QCOMPARE(studio.shown(), digestFor(studio.recipe()));
    }

    void typedValuesAreCheckedMarkedAndReset() {
        Studio studio;
        auto* reset = studio.inRow<QToolButton>("octaves", "reset");
        QVERIFY(reset->isHidden());
        studio.set("octaves", "99");
        VERIFY_CONTAINS(studio.inRow<QLabel>("octaves", "complaint")->text(), "from 1 to 12");
        QCOMPARE(studio.inRow<QLineEdit>("octaves")->text(), "99");
        QCOMPARE(studio.recipe(), recipeOf("island"));

        studio.set("octaves", "3");
        studio.set("water", "33.3");
        QCOMPARE(studio.recipe(), recipeOf("island", {"octaves=3", "water=0.333"}));
        QVERIFY(studio.inRow<QLabel>("octaves", "complaint")->isHidden());
        QVERIFY(reset->isVisible());
        QTest::mouseClick(reset, Qt::LeftButton);
        QCOMPARE(studio.recipe(), recipeOf("island", {"water=0.333"}));
        studio.settle();
        QCOMPARE(studio.find<QLabel>("metric.land_share")->text(), "66.7%");
    }

    void aParameterShowsOnlyWhereItApplies() {
        Studio studio;
        QVERIFY(studio.find("param.particles")->isHidden());
        QTest::mouseClick(studio.find("param.mask")->findChildren<QToolButton*>().at(2),
                          Qt::LeftButton);
        QCOMPARE(studio.recipe(), recipeOf("island", {"mask=rolling"}));
        QVERIFY(studio.find("param.particles")->isVisible());
    }

    void anImpossibleRoomCountIsExplainedAndKept() {
        Studio studio("rooms");
        studio.set("min_rooms", "90");
        QCOMPARE(studio.recipe(), recipeOf("rooms", {"min_rooms=90", "max_rooms=90"}));
        studio.settle();
        VERIFY_CONTAINS(studio.banner("verdict"), "holds at most 80 rooms");
        studio.set("max_width", "20");
        studio.settle();
        QCOMPARE(studio.banner("verdict"), "");
        QCOMPARE(studio.find<QLabel>("metric.room_count")->text(), "90");
    }

    void theGalleryFollowsTheSeedAndOpensPresets() {
        Studio studio;
        studio.click("generator.rooms");
        auto* caverns = studio.find<Thumbnail>("preset.caverns");
        QTRY_VERIFY(!caverns->image().isNull());
        const QImage first = caverns->image();
        Studio::type(studio.find<QLineEdit>("seed"), "mossy");
        QTRY_VERIFY(caverns->image() != first);
        studio.click("preset.caverns");
        QCOMPARE(toText(studio.recipe().values.at("room_set")), "bundled:caverns");
        QCOMPARE(studio.recipe().seed, parseSeed("mossy"));
        QVERIFY(caverns->isChecked());
        QCOMPARE(studio.shown(), digestFor(studio.recipe()));
    }

    void recentSeedsLeadBack() {
        Studio studio;
        const std::string first = studio.shown();
        for (const Qt::Key key : {Qt::Key_P, Qt::Key_R}) {
            studio.press(key);
            QVERIFY(studio.shown() != first);
        }
        QTRY_VERIFY(!studio.find<Thumbnail>("seed.0")->image().isNull());
        studio.click("seed.1");
        QCOMPARE(studio.shown(), first);
    }

    void zoomKeepsThePlaceUnderThePointer() {
        Studio studio;
        ResultView* canvas = studio.view();
        const Viewport fitted = canvas->view();
        const QPointF pointer(200, 150);
        QWheelEvent wheel(pointer, canvas->mapToGlobal(pointer), {}, {0, 360}, {}, {},
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(canvas, &wheel);
        QVERIFY(canvas->view().scale > 1.5 * fitted.scale);
        QVERIFY((canvas->view().toScreen(fitted.toWorld(pointer)) - pointer).manhattanLength() <
                1e-6);
        studio.press(Qt::Key_F);
        QCOMPARE(canvas->view().visible(), fitted.visible());
    }

    void panningBringsInMoreStreams() {
        Studio studio("streams");
        ResultView* canvas = studio.view();
        for (int drag = 0; drag < 5; ++drag) {
            QTest::mousePress(canvas, Qt::LeftButton, {}, {100, 100});
            QTest::mouseMove(canvas, {700, 100});
            QTest::mouseRelease(canvas, Qt::LeftButton, {}, {700, 100});
        }
        studio.settle();
        const Rect seen = canvas->view().visible();
        const Rect made = canvas->surroundings()->artifact().bounds;
        QVERIFY(seen.x + seen.width < 0);
        QVERIFY(made.x <= seen.x && made.x + made.width >= seen.x + seen.width);
        QCOMPARE(studio.recipe(), recipeOf("streams"));
    }

    void layersSwitchAndThePointerInspects() {
        Studio studio("rooms");
        ResultView* canvas = studio.view();
        for (const char* layer : {"layer.graph", "layer.grid", "layer.nodes", "layer.main_path",
                                  "layer.distance", "layer.phase"}) {
            const QImage before = canvas->grab().toImage();
            studio.click(layer);
            QVERIFY(canvas->grab().toImage() != before);
            studio.click(layer);
            QCOMPARE(canvas->grab().toImage(), before);
        }
        const Point exit =
            canvas->picture()->artifact().find<MarkersLayer>("nodes")->items[1].position;
        hover(canvas, canvas->view().toScreen(exit));
        QStringList facts;
        for (const Fact& fact : canvas->factsAtPointer()) {
            facts.append(fact.value);
        }
        QVERIFY(facts.contains("exit") && facts.contains("floor, walkable"));
        QCOMPARE(facts.filter(".png").size(), 1);
    }

    void theStepsPlayToTheResult() {
        Studio studio("rooms");
        const std::string whole = studio.shown();
        auto* steps = studio.find<QSlider>("steps");
        QTest::mouseClick(steps, Qt::LeftButton, {}, Studio::along(steps, 0.8));
        studio.settle();
        QCOMPARE(studio.view()->picture()->artifact().find<RoomsLayer>("rooms")->items.size(),
                 steps->value() + 1);
        QVERIFY(studio.shown() != whole);
        studio.press(Qt::Key_Space);
        QTRY_COMPARE_WITH_TIMEOUT(studio.shown(), whole, 30000);
    }

    void oneOfAUnitIsSingular() {
        const Studio studio("streams");
        QCOMPARE(studio.find<QLabel>("metric.closest_villages")->text(), "1 tile");
    }

    void aBaselineShowsWhatAChangeMoved() {
        Studio studio("jigsaw");
        studio.press(Qt::Key_K);
        studio.settle();
        VERIFY_CONTAINS(studio.find<QAbstractButton>("layer.changes")->text(), "no change");
        const int spawns = studio.find<QLabel>("metric.spawn_count")->text().toInt();
        const int monsters = countNodes(studio.view()->picture()->artifact(), "monster");
        studio.set("spawn.monster", "0");
        studio.settle();
        QCOMPARE(studio.find<QAbstractButton>("layer.changes")->text(),
                 QString("Changed: %1 markers").arg(monsters));
        QCOMPARE(studio.find<QLabel>("metric.spawn_count")->text(),
                 QString("%1 → %2").arg(spawns).arg(spawns - monsters));
        studio.set("room_count", "31");
        studio.settle();
        VERIFY_CONTAINS(studio.find<QAbstractButton>("layer.changes")->text(), "tiles");
    }

    void aFailureShowsHowFarItGotUntilARoomIsSavedThatMendsIt() {
        Folder folder;
        folder.draw("a.png", {"#####", "#...+", "#####"});
        folder.draw("b.png", {"#####", "+...#", "#####"});
        Studio studio("seedscope:jigsaw/1/1,room_set=" + folder.path());
        VERIFY_CONTAINS(studio.banner("verdict"), "2 of 30 rooms placed");
        QCOMPARE(studio.view()->picture()->artifact().find<RoomsLayer>("rooms")->items.size(), 2);
        folder.draw("b.png", crossroads);
        QTRY_COMPARE(studio.banner("verdict"), "");
        const std::string before = studio.shown();
        folder.draw("b.png", lair);
        QTRY_VERIFY(studio.shown() != before);
        QCOMPARE(studio.shown(), digestFor(studio.recipe()));
    }

    void theThemeSwitchesAndIsRemembered() {
        Studio().find<QAction>("window.theme")->trigger();
        applyTheme(ThemeKind::Dark);
        Studio studio;
        QVERIFY(qGray(studio.view()->grab().toImage().pixel(2, 2)) > 200);
    }
};

SEEDSCOPE_TEST(design_test, DesignTest)
#include "design_test.moc"

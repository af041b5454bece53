#include "app/studio/capture/draft.h"
#include "app/studio/explore/bin_card.h"
#include "genlib/core/files.h"
#include "genlib/formats/link.h"
#include "genlib/generators/registry.h"
#include "tests/explore/explorer.h"
#include "tests/support/worlds.h"
#include "widgets/plots/heat_map_plot.h"
#include "widgets/plots/histogram_plot.h"

#include <QClipboard>
#include <QProcess>
#include <QSignalSpy>
#include <QToolButton>

using namespace seedscope;
using namespace seedscope::test;

/// Every expectation comes from generating the seeds one by one.
class ExploreTest : public QObject {
    Q_OBJECT

    static constexpr Seed seedCount = 150;
    using Metrics = std::map<std::string, double>;

    struct Shown : Explorer {
        explicit Shown(const QString& source = "jigsaw")
            : Explorer(source, QString::number(seedCount)) {
            show();
        }
    };

    static std::vector<Seed> seedsWhere(const Recipe& recipe,
                                        const std::function<bool(Metrics&)>& holds) {
        AssetCache assets;
        const Plan plan = must(Plan::prepare(recipe, assets));
        std::vector<Seed> seeds;
        for (Seed seed = 1; seed <= seedCount; ++seed) {
            Metrics named;
            for (const double value : must(plan.run(seed)).metrics) {
                named.emplace(recipe.generator->metrics[named.size()].key, value);
            }
            if (holds(named)) {
                seeds.push_back(seed);
            }
        }
        return seeds;
    }

    static Result<Runner> prepareFlaky(Inputs& inputs) {
        SEEDSCOPE_TRY(run, must(findGenerator("jigsaw"))->prepare(inputs));
        return [run](Seed seed, const RunOptions& options) -> Result<Artifact> {
            return seed % 50 == 7 ? unmet("<b>no way</b> after {} tries", seed)
                                  : run(seed, options);
        };
    }

    Folder settings_;

private slots:
    void initTestCase() { keepSettingsIn(settings_.path()); }
    void init() { QSettings().clear(); }

    void everyGeneratorFillsItsPlotsAndSheet() {
        Explorer explorer("island", "20");
        explorer.show();
        for (const Generator& generator : generators()) {
            QTest::mouseClick(explorer.find("generator." + QString::fromStdString(generator.name)),
                              Qt::LeftButton);
            QCOMPARE(explorer.listed().size(), 20U);
            const SurveyReading& reading = *explorer.explore->reading();
            QCOMPARE(&reading.survey.generator(), &generator);
            QVERIFY(reading.metrics[reading.axes[0]].varies);
            QVERIFY(reading.metrics[reading.axes[1]].varies);
            QVERIFY(
                std::ranges::equal(reading.survey.at(19).metrics,
                                   must(generate(explorer.studio.recipe().withSeed(20))).metrics));
        }
    }

    void aClickOnTheSortedSheetOpensThatSeedInDesign() {
        Shown explorer;
        VERIFY_CONTAINS(explorer.text("constants"), QString("Rooms\u00a030"));
        QVERIFY(explorer.find("histogram.room_count")->isHidden());
        QTest::mouseClick(explorer.studio.find("highest", explorer.find("histogram.dead_ends")),
                          Qt::LeftButton);
        explorer.settle();
        const Survey& survey = explorer.explore->survey();
        const double most = survey.metrics()[*survey.indexOf("dead_ends")].span.most;
        const Recipe before = explorer.studio.recipe();
        QVERIFY(seedsWhere(before, [&](Metrics& of) { return of["dead_ends"] > most; }).empty());
        const Seed first =
            seedsWhere(before, [&](Metrics& of) { return of["dead_ends"] == most; })[0];

        QTest::mouseClick(explorer.sheet()->viewport(), Qt::LeftButton, {},
                          explorer.sheet()->rectOf(0).center());
        QCOMPARE(explorer.studio.recipe().seed, first);
        QVERIFY(explorer.studio.design->isVisible());
        explorer.studio.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(explorer.studio.recipe() == before);
    }

    void theKeyboardReachesAnySeedAndCopiesItsLink() {
        Shown explorer;
        for (const Qt::Key key : {Qt::Key_End, Qt::Key_Left, Qt::Key_C}) {
            explorer.studio.press(key);
        }
        QCOMPARE(must(parseLink(QGuiApplication::clipboard()->text().toStdString())).seed, 149U);
        QVERIFY(explorer.sheet()->viewport()->rect().contains(explorer.sheet()->rectOf(148)));
        explorer.studio.press(Qt::Key_R);
        QCOMPARE(explorer.listed().front(), seedCount);
        explorer.studio.press(Qt::Key_Return);
        QCOMPARE(explorer.studio.recipe().seed, seedCount);
    }

    void aBrushFiltersTheSheetUntilItsChipIsClicked() {
        Shown explorer;
        auto* plot = explorer.find<HistogramPlot>("histogram.loops");
        Explorer::drag(plot, plot->rectOf(1).center(), plot->rect().topRight());
        QCOMPARE(explorer.listed(), seedsWhere(explorer.studio.recipe(),
                                               [](Metrics& of) { return of["loops"] >= 1; }));
        auto* chip = explorer.find<QToolButton>("chip.loops");
        VERIFY_CONTAINS(chip->text(), "Loops ≥ 1");
        QTest::mouseClick(chip, Qt::LeftButton);
        QCOMPARE(explorer.listed().size(), seedCount);
        QVERIFY(explorer.explore->brushed().empty());
    }

    void theHeatMapIsBrushedOnBothOfItsMetrics() {
        Shown explorer;
        explorer.choose("axis.across", "Dead ends");
        explorer.settle();
        explorer.choose("axis.up", "Loops");
        explorer.settle();
        auto* map = explorer.find<HeatMapPlot>();
        const double least = explorer.explore->reading()->heatMap.x.edge(2);
        Explorer::drag(map, map->rectOf(4, 1).center(), map->rectOf(2, 1).center());
        const std::vector<Seed> inside = seedsWhere(explorer.studio.recipe(), [&](Metrics& of) {
            return of["loops"] == 1 && of["dead_ends"] >= least && of["dead_ends"] <= least + 2;
        });
        QVERIFY(!inside.empty());
        QCOMPARE(explorer.listed(), inside);
        explorer.studio.press(Qt::Key_Escape);
        QCOMPARE(explorer.listed().size(), seedCount);
    }

    void pointingAtABarShowsItsCountAndAnExample() {
        Shown explorer;
        auto* plot = explorer.find<HistogramPlot>("histogram.loops");
        QTest::mouseMove(explorer.studio.window.windowHandle(),
                         plot->mapTo(&explorer.studio.window, plot->rectOf(1).center().toPoint()));
        const std::vector<Seed> seeds =
            seedsWhere(explorer.studio.recipe(), [](Metrics& of) { return of["loops"] == 1; });
        auto* card = explorer.find<BinCard>();
        QTRY_VERIFY(card->isVisible());
        VERIFY_CONTAINS(explorer.text("values"), QString("1\n%1 (").arg(seeds.size()));
        QVERIFY(explorer.text("values").endsWith(QString("seed %1").arg(seeds.front())));
        QTRY_VERIFY_WITH_TIMEOUT(!card->findChild<QLabel*>("picture")->pixmap().isNull(), 60000);
    }

    void aSearchCompletesNamesAndNamesItsBlocker() {
        Shown explorer;
        explorer.studio.press(Qt::Key_F, Qt::ControlModifier);
        auto* field = explorer.find<QLineEdit>("search");
        QVERIFY(field->hasFocus());
        QTest::keyClicks(field, "dead_ends > 8 && loo");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Tab);
        QTest::keyClicks(field, ">= 1\r");
        QCOMPARE(field->text(), "dead_ends > 8 && loops >= 1");
        QCOMPARE(explorer.listed(), seedsWhere(explorer.studio.recipe(), [](Metrics& of) {
                     return of["dead_ends"] > 8 && of["loops"] >= 1;
                 }));
        VERIFY_CONTAINS(explorer.text("search.verdict"), "The blocker is loops >= 1");

        explorer.explore->setSearch("lopps > 1");
        VERIFY_CONTAINS(explorer.text("search.error"), "'loops'");
        QCOMPARE(explorer.listed().size(), seedCount);
    }

    void aPlotsTitleLeadsToItsMetricsName() {
        const Shown explorer;
        explorer.explore->setSearch("main path < 90");
        VERIFY_CONTAINS(explorer.text("search.error"), "Write main_path_length");
        auto* field = explorer.find<QLineEdit>("search");
        field->clear();
        field->setFocus();
        QTest::keyClicks(field, "Chests");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Tab);
        QCOMPARE(field->text(), "chest_count ");
    }

    void onlyWhatChangesResultsRestartsTheSurvey() {
        Shown explorer;
        QSignalSpy restarts(explorer.explore, &ExploreWorkspace::surveyRestarted);
        std::size_t fewestShown = seedCount;
        connect(explorer.explore, &ExploreWorkspace::readingShown, explorer.explore, [&] {
            fewestShown = std::min(fewestShown, explorer.explore->reading()->rows.size());
        });
        Recipe recipe = explorer.studio.recipe().withSeed(9);
        recipe.goals["maze"]["loops"] = {1, 2};
        explorer.studio.design->document().edit(recipe, "Edit");
        explorer.setSeeds("200");
        QCOMPARE(explorer.listed().size(), 200U);
        QCOMPARE(restarts.size(), 0);

        Studio::type(explorer.inRow<QLineEdit>("room_count"), "12");
        explorer.settle();
        QCOMPARE(restarts.size(), 1);
        QCOMPARE(explorer.explore->survey().at(199).metrics[0], 12.0);
        QVERIFY(fewestShown > 0);
        explorer.sheet()->setFocus();
        explorer.studio.press(Qt::Key_Z, Qt::ControlModifier);
        explorer.settle();
        QCOMPARE(explorer.explore->survey().at(199).metrics[0], 30.0);
    }

    void aSavedRoomRestartsTheSurvey() {
        const Folder rooms;
        const QDir halls(SEEDSCOPE_SOURCE_DIR "/resources/rooms/halls");
        for (const QString& name : halls.entryList(QDir::Files)) {
            QVERIFY(QFile::copy(halls.filePath(name), QDir(rooms.path()).filePath(name)));
        }
        Shown explorer;
        Recipe recipe = explorer.studio.recipe();
        must(recipe.set("room_set", rooms.path().toStdString()));
        explorer.studio.design->document().edit(recipe, "Edit");
        explorer.settle();
        const auto before = explorer.explore->survey().recipe().assetDigests;
        QVERIFY(QFile::copy(halls.filePath("crypt.png"), QDir(rooms.path()).filePath("tomb.png")));
        QTRY_VERIFY_WITH_TIMEOUT(explorer.explore->survey().recipe().assetDigests != before, 60000);
    }

    void itRestsWhilePausedOrHiddenAndThenGoesOn() {
        Explorer explorer("jigsaw", "1,000,000");
        const auto grows = [&](int milliseconds) {
            const std::size_t before = explorer.explore->survey().size();
            return QTest::qWaitFor([&] { return explorer.explore->survey().size() > before; },
                                   milliseconds);
        };
        QVERIFY(!grows(300));
        explorer.studio.press(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(grows(60000));
        explorer.studio.press(Qt::Key_P);
        QVERIFY(!grows(300));
        VERIFY_CONTAINS(explorer.studio.find<QLabel>("survey.progress")->text(), "paused");
        const std::size_t next = explorer.explore->survey().size();
        explorer.studio.press(Qt::Key_P);
        QVERIFY(grows(60000));
        explorer.studio.press(Qt::Key_1, Qt::ControlModifier);
        QVERIFY(!grows(300));
        QVERIFY(std::ranges::equal(
            explorer.explore->survey().at(next).metrics,
            must(generate(explorer.studio.recipe().withSeed(next + 1))).metrics));
    }

    void failedSeedsAreCountedAndListed() {
        Generator flaky = *must(findGenerator("jigsaw"));
        flaky.prepare = prepareFlaky;
        Shown explorer;
        explorer.studio.design->document().replace({Recipe(flaky)}, "Open");
        explorer.settle();
        QCOMPARE(explorer.text("failures.count"), "3 of 150 (2%)");
        QCOMPARE(explorer.text("failures.reasons"),
                 "Seed 7 and 2 like it: <b>no way</b> after 7 tries");
        explorer.find<QAction>("sheet.failed")->trigger();
        QCOMPARE(explorer.listed(), (std::vector<Seed>{7, 57, 107}));
    }

    void whatCannotRunSaysWhy() {
        Shown explorer;
        explorer.setSeeds("9..1");
        VERIFY_CONTAINS(explorer.studio.banner("explore.mishap"), "backwards");
        explorer.explore->compareWith("seedscope:jigsaw/1/1,exit_distance=500");
        QTRY_VERIFY(explorer.studio.banner("explore.mishap").startsWith("Cannot compare"));
        QCOMPARE(explorer.listed().size(), seedCount);
        QVERIFY(!explorer.explore->reading()->compared);

        Studio::type(explorer.inRow<QLineEdit>("exit_distance"), "500");
        QVERIFY(explorer.listed().empty());
        VERIFY_CONTAINS(explorer.studio.banner("explore.verdict"), "500");
        explorer.studio.design->document().history().undo();
        QCOMPARE(explorer.listed().size(), seedCount);
        QCOMPARE(explorer.studio.banner("explore.verdict"), "");
    }

    void aPinnedRecipeStaysUnderTheNextOne() {
        Shown explorer;
        explorer.studio.press(Qt::Key_K);
        Studio::type(explorer.inRow<QLineEdit>("room_count"), "20");
        explorer.settle();
        const Histogram& rooms = explorer.explore->reading()->metrics[0].histogram;
        QCOMPARE(rooms.bins.front().seeds, seedCount);
        QCOMPARE(rooms.at(10).compared, seedCount);
        QVERIFY(explorer.find("histogram.room_count")->isVisible());
        VERIFY_CONTAINS(explorer.text("comparison.differences"), "30 → 20");

        Studio::type(explorer.inRow<QLineEdit>("exit_distance"), "500");
        explorer.settle();
        QVERIFY(!explorer.text("comparison.differences").contains("files differ"));
        explorer.studio.design->document().history().undo();

        explorer.explore->compareWith("seedscope:jigsaw/1/1,room_count=25");
        explorer.settle();
        QCOMPARE(explorer.explore->reading()->metrics[0].histogram.at(5).compared, seedCount);
        explorer.find<QAction>("compare.end")->trigger();
        explorer.settle();
        QVERIFY(explorer.find("histogram.room_count")->isHidden());
    }

    void theExportIsWhatSweepWritesForThatSearch() {
        const Folder folder;
        const auto path = [&](const char* name) { return QDir(folder.path()).filePath(name); };
        Shown explorer;
        explorer.explore->setSearch("loops > 0");
        explorer.settle();
        QSignalSpy exported(explorer.explore, &Workspace::announced);
        explorer.studio.answer("explore.export", path("studio.csv"));
        QTRY_COMPARE(exported.size(), 1);
        QProcess sweep;
        sweep.start(program("seedscope"), {"sweep", "jigsaw", "--seeds", "1..150", "--where",
                                           "loops > 0", "-o", path("sweep.csv")});
        QVERIFY(sweep.waitForFinished(60000));
        QCOMPARE(must(readFile(path("studio.csv").toStdString(), 1 << 20)),
                 must(readFile(path("sweep.csv").toStdString(), 1 << 20)));
    }

    void aCaptureShowsItsNoteAndKeepsItsRooms() {
        Capture capture{.note = "too small"};
        {
            Folder gone;
            gone.draw("rooms/cross.png", crossroads);
            gone.draw("rooms/lair.png", lair);
            Recipe recipe = recipeOf("jigsaw", {"room_count=12"});
            must(recipe.set("room_set", gone.filePath("rooms").toStdString()));
            capture.seed = must(captureSeed(must(tryPlan(recipe))));
            must(writeCapture(capture, settings_.at("bug.seedcap")));
        }
        Shown explorer;
        explorer.studio.answer("file.open", settings_.filePath("bug.seedcap"));
        explorer.show();
        QVERIFY(explorer.find("captured.note")->isVisible());
        QCOMPARE(explorer.text("captured.note"), "too small");
        Studio::type(explorer.inRow<QLineEdit>("room_count"), "9");
        QCOMPARE(explorer.listed().size(), seedCount);
        QVERIFY(explorer.studio.recipe().held("room_set") != nullptr);
    }

    void aCaptureBringsBackTheView() {
        CaptureDraft draft;
        std::vector<Seed> listed;
        {
            Shown explorer;
            explorer.choose("axis.up", "Loops");
            explorer.choose("sheet.order", "Dead ends");
            explorer.explore->setBrush({{"monster_density", {0.9, 1.1}}});
            explorer.explore->setSearch("loops > 0");
            explorer.studio.press(Qt::Key_3, Qt::AltModifier);
            listed = explorer.listed();
            explorer.explore->addTo(draft, true);
        }
        Explorer other("jigsaw", "10");
        QVERIFY(!other.explore->showCapture({}, "design.seedcap"));
        QVERIFY(other.explore->showCapture(draft.capture, "explore.seedcap"));
        other.show();
        QVERIFY(!listed.empty());
        QCOMPARE(other.listed(), listed);
        QCOMPARE(other.find<QComboBox>("axis.up")->currentText(), "Loops");
        QVERIFY(!other.find<HeatMapPlot>()->isVisible());
    }
};

SEEDSCOPE_TEST(explore_test, ExploreTest)
#include "explore_test.moc"

#include "genlib/formats/artifact_json.h"
#include "genlib/formats/held_assets.h"
#include "genlib/formats/recipe_json.h"
#include "genlib/generators/dungeon/room_art.h"
#include "genlib/generators/registry.h"
#include "netdebug/capture/open_trace.h"
#include "netdebug/capture/seed_source.h"
#include "tests/capture/contents/captures.h"

#include <set>

namespace seedscope::test {

class SeedTest : public QObject {
    Q_OBJECT

    static void compareResults(const CapturedSeed& before, const CapturedSeed& after) {
        QCOMPARE(toJson(after.recipe, *after.result), toJson(before.recipe, *before.result));
        QCOMPARE(pictureOf(*after.result), pictureOf(*before.result));
    }

    static void checkFullCapture(const Capture& capture) {
        QCOMPARE(capture.note, "The chest is out of reach.\nSecond line: ü");
        const CapturedSeed& seed = capture.seed.value();
        QCOMPARE(seed.recipe.seed, 18446744073709551615U);
        QCOMPARE(toText(seed.recipe.values.at("room_set")), "game/rooms");
        QCOMPARE(seed.recipe.goals.at("short").at("room_count").least, 2);
        QCOMPARE(seed.expectation, "room_count > 5");
        QCOMPARE(metExpectation(seed), false);
        QCOMPARE(digestOf(*seed.result), seed.digest);
        QCOMPARE(seed.result->find<TextLayer>("text")->items.at(1), "Ünal");
        QCOMPARE(seed.result->find<FieldLayer>("field")->ramp.at(1), 0x80ffffff);
        QCOMPARE(seed.result->find<GraphLayer>("roads")->glyph, Glyph::Star);
        QCOMPARE(capture.incident->peers.at(1).build, "d4e5f6");
        QCOMPARE(capture.incident->findings.at(0).entities.at(0), "7");
        QCOMPARE(capture.incident->findings.at(0).from, 1.5);
        QCOMPARE(capture.view.shown, (Rect{1, 2, 30, 20}));
        QCOMPARE(capture.view.pin, (Point{4.5, 6.5}));
        QCOMPARE(capture.view.time, 2.25);
        QCOMPARE(capture.view.settings.at("grid"), "on");
        QCOMPARE(QImage::fromData(QByteArrayView(capture.screenshot)).size(), QSize(16, 8));
        // Which refuses assets that decode to another digest.
        QVERIFY(tryPlan(seed.recipe));
    }

private slots:
    void everyGeneratorAndPresetComesBackTheSame() {
        for (const Generator& generator : generators()) {
            std::vector<Recipe> recipes = {Recipe(generator)};
            for (const Preset& preset : generator.presets) {
                recipes.emplace_back(generator, preset);
            }
            for (const Recipe& recipe : recipes) {
                const Plan plan = must(tryPlan(recipe.withSeed(7)));
                const CapturedSeed seed = must(captureSeed(plan));
                const CapturedSeed read = *reopened({.seed = seed}).seed;
                QVERIFY(read.recipe == plan.recipe());
                QCOMPARE(read.digest, digestOf(must(plan.run(7))));
                QVERIFY(read.metrics == seed.metrics);
                compareResults(seed, read);
            }
        }
    }

    void aWindowFarFromTheOriginComesBackTheSame() {
        const Capture capture = captureOf("streams", {"first_stream=999999000"});
        compareResults(*capture.seed, *reopened(capture).seed);
    }

    void allThatItHoldsOpensWithTheSourceFilesGone() {
        Folder folder;
        const Capture capture = fullCapture(folder);
        QVERIFY(folder.remove());
        const Capture read = reopened(capture);
        checkFullCapture(read);
        compareResults(*capture.seed, *read.seed);
        QCOMPARE(read.created.size(), 20);
        QVERIFY(!read.version.empty());
    }

    void theSampleOfFormatOneOpens() {
        const std::filesystem::path file =
            SEEDSCOPE_SOURCE_DIR "/tests/capture/samples/seed-format-1.seedcap";
        const Capture capture = must(readCapture(file));
        checkFullCapture(capture);
        QCOMPARE(capture.seed->digest, "3012c660e3f07e92");
        QVERIFY(pictureOf(*capture.seed->result) != pictureOf(Artifact{{0, 0, 1, 1}}));
        QVERIFY(must(hasStreams(file)));
    }

    void withoutAssetsItStillShowsItsArtAndKnowsItsRooms() {
        const CapturedSeed seed = *fullCapture(Folder()).seed;
        const CapturedSeed read = *reopened({.seed = withoutAssets(seed)}).seed;
        QVERIFY(read.recipe.heldAssets.empty());
        QVERIFY(read.recipe.assetDigests == seed.recipe.assetDigests);
        compareResults(seed, read);
        const auto nameAt = [](const CapturedSeed& of, Cell cell) {
            const PlacedRoom* room = firstLayer<RoomsLayer>(*of.result)->roomAt(cell);
            return room != nullptr ? room->source : "";
        };
        std::set<std::string> names;
        for (const Cell cell : cellsOf(firstLayer<GridLayer>(*seed.result)->cells)) {
            QCOMPARE(*names.insert(nameAt(read, cell)).first, nameAt(seed, cell));
        }
        QVERIFY(names.size() > 1);
    }

    void aSeedThatFailsIsCapturedWithHowFarItGot() {
        Folder folder;
        folder.draw("rooms/bend.png", {"##+##", "#...#", "#...+", "#...#", "#####"});
        folder.write("rooms/rooms.txt", "[room *]\nrotate = yes\n");
        const Plan plan =
            planOf("jigsaw", {"room_set=" + folder.at("rooms"), "room_count=9", "spawn.chest=3"});
        const CapturedSeed read = *reopened({.seed = must(captureSeed(plan, "!failed"))}).seed;
        QVERIFY(read.digest.empty() && read.metrics.empty());
        QCOMPARE(read.failure.c_str(), messageOf(plan.run(1)));
        QCOMPARE(metExpectation(read), false);
        QVERIFY(read.result);
    }

    void aBundledSetIsHeldOnlyIfTodaysDiffers() {
        Capture capture = captureOf("jigsaw");
        QVERIFY(reopened(capture).seed->recipe.heldAssets.empty());
        AssetFiles older = *bundledFilesOf(capture.seed->recipe, "room_set");
        older.bytes.at("rooms.txt") += "\n# as it once was\n";
        capture.seed->recipe.heldAssets["room_set"] = std::make_shared<AssetFiles>(older);
        const Recipe read = reopened(capture).seed->recipe;
        QVERIFY(*read.held("room_set") == older);
        QCOMPARE(digestOf(must(generate(read))), capture.seed->digest);

        capture.seed->recipe.values["room_set"] = "bundled:withdrawn";
        QCOMPARE(digestOf(must(generate(reopened(capture).seed->recipe))), capture.seed->digest);
    }

    void aRecipeOfAnotherVersionOpensWhole() {
        Capture capture = captureOf("digger");
        CapturedSeed& seed = *capture.seed;
        seed.recipe.revision = 99;
        seed.recipe.values["moss"] = std::int64_t{3};
        seed.recipe.values["width"] = std::int64_t{99999999};
        seed.recipe.goals["mossy"] = {{"moss_share", {0, 1}}};
        seed.metrics = {{"moss_share", 0.5}, {"unreachable", 4}};
        const CapturedSeed read = *reopened(reopened(capture)).seed;
        QCOMPARE(read.recipe.revision, 99);
        QVERIFY((read.setAside == Assignments{"moss=3", "width=99999999"}));
        QVERIFY(read.metrics == seed.metrics && read.recipe.goals.empty());
        QCOMPARE(metricOf(planOf("digger"), *read.result, "unreachable"), 4);
        VERIFY_CONTAINS(toJson(read.recipe, *read.result).c_str(), "\"room_count\":null");
        QCOMPARE(pictureOf(*read.result), pictureOf(*seed.result));
    }

    void anOutlineHasNoAssetsAndNoResult() {
        const Folder folder;
        must(writeCapture(fullCapture(folder), folder.at("a.seedcap")));
        const Capture outline = must(readCapture(folder.at("a.seedcap"), CaptureDepth::Outline));
        QVERIFY(!outline.seed->result && outline.seed->recipe.heldAssets.empty());
        QVERIFY(!outline.seed->digest.empty() && !outline.screenshot.empty() && outline.incident);
    }

    void streamsAndContentsShareAFile() {
        const Folder folder;
        const std::filesystem::path file = folder.at("a.seedcap");
        must(writeCapture(captureOf("digger"), file));
        QVERIFY(!must(hasStreams(file)));
        QVERIFY(must(openTrace({&file, 1}))->peers().empty());
        QVERIFY(!must(readCapture(sampleRecording)).seed);

        must(writeCapture({.note = "first"}, file, sampleRecording));
        must(writeCapture({.note = "second"}, file, file));
        const QByteArray bytes = bytesOf(file.c_str());
        QCOMPARE(must(readCapture(file)).note, "second");
        QCOMPARE(must(openTrace({&file, 1}))->peers().size(), 2);
        QCOMPARE(bytesOf(file.c_str()), bytes);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), {"a.seedcap"});
    }

    void aFailedWriteLeavesTheOldFile() {
        const Folder folder;
        must(writeCapture({.note = "old"}, folder.at("a.seedcap")));
        VERIFY_CONTAINS(messageOf(writeCapture({.screenshot = "GIF"}, folder.at("a.seedcap"))),
                        "a.seedcap: its screenshot is no PNG");
        VERIFY_CONTAINS(messageOf(writeCapture({}, folder.at("a.seedcap"), folder.at("none"))),
                        "none: No such file");
        VERIFY_CONTAINS(messageOf(writeCapture({}, folder.at("no/a.seedcap"))), "No such file");
        QCOMPARE(must(readCapture(folder.at("a.seedcap"))).note, "old");
    }

    void aFolderListsItsCapturesInNameOrder() {
        Folder folder;
        for (const char* name : {"b.seedcap", "a/z.SEEDCAP", "._b.seedcap", "c.seedcap/d.txt"}) {
            folder.write(name, "");
        }
        QVERIFY(
            (must(capturesIn(folder.at())) ==
             std::vector<std::filesystem::path>{folder.at("a/z.SEEDCAP"), folder.at("b.seedcap")}));
        VERIFY_CONTAINS(messageOf(capturesIn(folder.at("none"))), "cannot read the folder");
    }

    void aSavedRecipeGetsItsAssetsInANewFolder() {
        Folder source;
        const CapturedSeed seed =
            *reopened(captureOf("jigsaw", {"room_set=" + saveRoomsBesideTilesets(source)})).seed;
        QVERIFY(source.remove());
        Folder folder;
        const QString mine = folder.write("bug-room_set/mine.txt", "mine");
        for (int round = 0; round < 2; ++round) {
            must(saveRecipe(seed.recipe, folder.at("bug.recipe")));
            QCOMPARE(digestOf(must(generate(must(loadRecipe(folder.at("bug.recipe")))))),
                     seed.digest);
        }
        QCOMPARE(QDir(folder.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 (QStringList{"bug-room_set", "bug-room_set-2", "bug.recipe"}));
        QCOMPARE(QFileInfo(mine).dir().entryList(QDir::Files), {"mine.txt"});
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(seed_test, seedscope::test::SeedTest)
#include "seed_test.moc"

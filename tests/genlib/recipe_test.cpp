#include "genlib/formats/link.h"
#include "genlib/formats/recipe_json.h"
#include "genlib/generators/registry.h"
#include "tests/support/worlds.h"

#include <rapidcheck.h>

using namespace seedscope;
using namespace seedscope::test;

class RecipeTest : public QObject {
    Q_OBJECT

    static Recipe anyRecipe() {
        Recipe recipe(generators()[*rc::gen::inRange<std::size_t>(0, generators().size())]);
        recipe.seed = *rc::gen::arbitrary<Seed>();
        for (const Param& param : recipe.generator->params) {
            if (const auto* real = std::get_if<RealParam>(&param.type)) {
                const double share = *rc::gen::inRange(0, 1 << 20) / double{1 << 20};
                recipe.values[param.key] =
                    real->range.least + (real->range.most - real->range.least) * share;
            } else if (std::holds_alternative<AssetParam>(param.type)) {
                const std::string name = *rc::gen::element<std::string>(
                    "a b", "100%41", "x,y=z@1", "ünï", "dot.", "it's", "\"q\"", "$(ls)");
                must(recipe.set(param.key, "/games/" + name));
                recipe.assetDigests[param.key] = "0123456789abcdef";
            }
        }
        return recipe;
    }

private slots:
    void linksAndFilesReadBackTheSame() {
        QVERIFY(rc::check([] {
            const Recipe recipe = anyRecipe();
            RC_ASSERT(must(parseLink(toLink(recipe))) == recipe);
            RC_ASSERT(toLink(recipe).find_first_of(" '\"$()&;|<>*?!#") == std::string::npos);
            RC_ASSERT(must(parseRecipeJson(toRecipeJson(recipe, "/games/a"), "/games/a")) ==
                      recipe);
        }));
    }

    void aLinkHoldsOnlyWhatChanged() {
        QCOMPARE(toLink(recipeOf("island", {"octaves=3", "water=60%"}).withSeed(42)),
                 "seedscope:island/1/42,octaves=3");
    }

    void aLinkSurvivesAChat_data() {
        QTest::addColumn<QString>("text");
        for (const char* text :
             {"`seedscope:island/1/42,octaves=3`", " <seedscope:island/1/42,octaves=3>\r\n",
              "Seedscope:Island/1/42,Octaves=3.", "seedscope:island/1/42, octaves=3"}) {
            QTest::newRow(text) << text;
        }
    }

    void aLinkSurvivesAChat() {
        QFETCH(QString, text);
        QCOMPARE(must(parseLink(text.toStdString())),
                 recipeOf("island", {"octaves=3"}).withSeed(42));
    }

    void badSourcesSayWhatWouldWork_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("expected");
        const auto add = [](const QString& source, const char* expected) {
            QTest::newRow(expected) << source << expected;
        };
        add("iland", "Did you mean 'island'?");
        add("missing.recipe", "cannot read missing.recipe");
        add("seedscope:island", "seedscope:island/1/42");
        add("seedscope:island/1/4x2", "the seed cannot be '4x2'");
        add("seedscope:island/0/1", "the revision cannot be");
        add("seedscope:island/1/1,widht=3", "Did you mean 'width'?");
        add("seedscope:island/1/1,octaves=99", "a whole number from 1 to 12");
        add("seedscope:island/1/1,octaves=2.5", "octaves cannot be '2.5'");
        add("seedscope:island/1/1,water=nan", "a share from 0 to 1");
        add("seedscope:island/1/1,water=0%2C5", "with a point for decimals");
        add("seedscope:island/1/1,mask=round", "radial, rolling or none");
        add("seedscope:island/1/1,water=0.1,WATER=0.2", "stands twice");
        add("seedscope:island/1/1,water@0123456789abcdef", "cannot have a digest");
        add("seedscope:rooms/1/1,room_set@0123", "Was it cut short?");
        add("seedscope:rooms/1/1,room_set=bundled:moon", "bundled:keep");
        add("seedscope:rooms/1/1," + QString(20000, 'x'), "longer than the limit");
    }

    void badSourcesSayWhatWouldWork() {
        QFETCH(QString, source);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(messageOf(openSource(source.toStdString())), expected);
    }

    void badFilesNameTheCause_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        const auto add = [](const QByteArray& text, const char* expected) {
            QTest::newRow(expected) << text << expected;
        };
        add("{\n\"generator\": \"island\",\n<<<<<<< HEAD\n}", "line 3");
        add("[]", "one JSON object");
        add("{}", "names no \"generator\"");
        add(R"({"generator":"island","param":{}})", "Did you mean 'params'?");
        add(R"({"generator":"island","params":[1]})", "should be an object");
        add(R"({"generator":"island","params":{"water":0.1,"Water":0.2}})", "stands twice");
        add(R"({"generator":"island","seed":1e30})", "the seed cannot be");
        add(R"({"generator":"island","format":2,"new":1})", "reads format 1");
        add(R"({"generator":"jigsaw","params":{"props.light":null}})", "cannot be 'null'");
        add(QByteArray(100000, '['), "nests more than");
        add(QByteArray(2 << 20, ' '), "too large");
    }

    void badFilesNameTheCause() {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        Folder folder;
        const QString message = messageOf(loadRecipe(folder.write("a.recipe", text).toStdString()));
        VERIFY_CONTAINS(message, expected);
        VERIFY_CONTAINS(message, "a.recipe");
    }

    void aFileAsPeopleTypeItIsTheCleanOne() {
        const std::string typed = "\xef\xbb\xbf{\r\n\"Generator\": \"Rooms\", \"SEED\": 7,\r\n\r\n"
                                  R"("params": {"Order": "Depth", "merge_chance": "50 %", )"
                                  R"("max_rooms": "30", "room_set": "..\\art\\rooms\\"}})";
        QCOMPARE(must(parseRecipeJson(typed, "/game/recipes")),
                 recipeOf("rooms", {"order=depth", "merge_chance=0.5", "max_rooms=30",
                                    "room_set=/game/art/rooms"})
                     .withSeed(7));
    }

    void aRepositoryCanBeMoved() {
        Folder folder;
        folder.draw("mine/rooms/a.png", crossroads);
        const Plan plan = planOf("rooms", {"room_set=" + folder.at("mine/rooms")});
        must(saveRecipe(plan.recipe(), folder.at("mine/a.recipe")));
        const QString saved = bytesOf(folder.filePath("mine/a.recipe"));
        VERIFY_CONTAINS(saved, "\n    \"room_set\": \"rooms\",\n");
        VERIFY_CONTAINS(saved, "\n    \"max_rooms\": 24,\n");

        QVERIFY(QDir(folder.path()).rename("mine", "theirs"));
        const std::string digest = digestOf(must(plan.run(1)));
        QCOMPARE(digestOf(must(generate(must(loadRecipe(folder.at("theirs/a.recipe")))))), digest);
        QCOMPARE(
            digestOf(must(generate(must(openSource(toLink(plan.recipe()), folder.at("theirs")))))),
            digest);
    }

    void pathsSurviveASymbolicLink() {
        Folder folder;
        folder.draw("repo/rooms/a.png", crossroads);
        folder.write("repo/recipes/.keep", "");
        QVERIFY(QFile::link(folder.filePath("repo/recipes"), folder.filePath("short")));
        must(saveRecipe(recipeOf("rooms", {"room_set=" + folder.at("repo/rooms")}),
                        folder.at("short/a.recipe")));
        VERIFY_CONTAINS(bytesOf(folder.filePath("short/a.recipe")), "\"../rooms\"");
        QVERIFY(generate(must(loadRecipe(folder.at("short/a.recipe")))));
    }

    void otherRoomsAreReported() {
        Folder folder;
        folder.draw("a.png", crossroads);
        const Recipe linked =
            must(parseLink(toLink(planOf("rooms", {"room_set=" + folder.at()}).recipe())));
        folder.draw("a.png", lair);
        VERIFY_CONTAINS(messageOf(generate(linked)), "differ from those that this was made with");
        AssetCache cache;
        QCOMPARE(must(Plan::prepare(linked, cache, ChangedAssets::Warn)).differences().size(), 1);
    }

    void anotherRevisionIsReported() {
        const Plan plan = planOf("seedscope:streams/9/1");
        VERIFY_CONTAINS(QString::fromStdString(plan.warnings().at(0)), "revision 9 of streams");
        QCOMPARE(plan.recipe().revision, plan.recipe().generator->revision);
    }

    void aFailedSaveLeavesNothingBehind() {
        Folder folder;
        QVERIFY(QDir(folder.path()).mkdir("taken.recipe"));
        VERIFY_CONTAINS(messageOf(saveRecipe(recipeOf("island"), folder.at("taken.recipe"))),
                        "cannot write");
        VERIFY_CONTAINS(messageOf(saveRecipe(recipeOf("island"), folder.at("no/a.recipe"))),
                        "cannot write");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList());
    }

    void textSeedsAreHashed() {
        QCOMPARE(parseSeed("18446744073709551615"), std::numeric_limits<Seed>::max());
        QCOMPARE(parseSeed(" mossy cave\n"), parseSeed("mossy cave"));
        QVERIFY(parseSeed("mossy cave") != parseSeed("mossy cove"));
    }
};

SEEDSCOPE_TEST(recipe_test, RecipeTest)
#include "recipe_test.moc"

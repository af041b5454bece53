#include "tests/support/command_line.h"
#include "tests/support/worlds.h"

#include <QPainter>
#include <QSvgRenderer>

using namespace seedscope;
using namespace seedscope::test;

class CliTest : public QObject {
    Q_OBJECT

    static QJsonValue layerOf(const QJsonDocument& result, const QString& name) {
        for (const QJsonValue layer : result["layers"].toArray()) {
            if (layer["name"] == name) {
                return layer;
            }
        }
        return {};
    }

private slots:
    void everyListedGeneratorIsDescribedAndGenerates() {
        const QJsonArray listed = runCli({"list", "--json"}).json()["generators"].toArray();
        QVERIFY(listed.size() >= 3);
        for (const QJsonValue entry : listed) {
            const QString name = entry["name"].toString();
            const QJsonDocument described = runCli({"describe", name, "--json"}).json();
            const QJsonDocument made = runCli({"generate", name, "--json"}).json();
            QCOMPARE(made["generator"].toString(), name);
            for (const QJsonValue param : described["params"].toArray()) {
                QCOMPARE(made["params"][param["key"].toString()], param["default"]);
                VERIFY_CONTAINS(runCli({"describe", name}).out, param["key"].toString());
            }
            QCOMPARE(made["metrics"].toObject().size(), described["metrics"].toArray().size());
        }
    }

    void jsonFollowsTheContract() {
        const QJsonDocument dungeon = runCli({"generate", "--set", "max_rooms=16", "rooms",
                                              "--seed", "18446744073709551615", "--json"})
                                          .json();
        QCOMPARE(dungeon["seed"].toString(), "18446744073709551615");
        QCOMPARE(dungeon["metrics"]["room_count"].toInt(), 16);
        const QJsonValue tiles = layerOf(dungeon, "tiles");
        QCOMPARE(tiles["rows"].toArray().size(), tiles["height"].toInt());
        const QJsonValue entrance = layerOf(dungeon, "nodes")["items"][0];
        QCOMPARE(entrance["type"].toString(), "entrance");
        const QChar under = tiles["rows"][static_cast<int>(entrance["y"].toDouble())].toString().at(
            static_cast<int>(entrance["x"].toDouble()));
        QVERIFY(tiles["legend"][QString(under)]["walkable"].toBool());
        QVERIFY(layerOf(dungeon, "rooms")["items"][0]["source"].toString().endsWith(".png"));

        const QJsonDocument island =
            runCli({"generate", "island", "--set", "width=9", "--json"}).json();
        QCOMPARE(layerOf(island, "height")["rows"][0].toArray().size(), 9);
        const QJsonDocument map = runCli({"generate", "streams", "--json"}).json();
        QCOMPARE(layerOf(map, "streams")["items"][0]["points"].toArray().size() % 2, 1);
    }

    void linksAndRecipesGiveTheSameResult() {
        Folder folder;
        const QJsonDocument first = runCli({"generate", "rooms", "--preset", "caverns", "--seed",
                                            "mossy", "-o", "a.recipe", "-o", "a.json", "--json"},
                                           folder.path())
                                        .json();
        QCOMPARE(first["digest"].toString().size(), 16);
        QCOMPARE(QJsonDocument::fromJson(bytesOf(folder.filePath("a.json"))), first);
        QCOMPARE(runCli({"generate", first["link"].toString(), "--json"}).json(), first);
        QCOMPARE(runCli({"generate", folder.filePath("a.recipe"), "--json"}).json(), first);
    }

    void pngAndSvgShowTheSamePicture() {
        Folder folder;
        for (const char* name : {"rooms", "streams", "island"}) {
            QCOMPARE(runCli({"generate", name, "-o", "a.PNG", "-o", "a.svg"}, folder.path()).status,
                     0);
            const QImage png(folder.filePath("a.PNG"), "PNG");
            QImage svg(png.size(), QImage::Format_RGB32);
            QPainter painter(&svg);
            QSvgRenderer(folder.filePath("a.svg")).render(&painter);
            QSet<QRgb> colours;
            int differing = 0;
            for (const Cell at : CellRange{{png.width() / 3, png.height() / 3}}) {
                const QRgb pixel = png.pixel(3 * at.x + 1, 3 * at.y + 1);
                colours.insert(pixel);
                differing +=
                    std::abs(qGray(pixel) - qGray(svg.pixel(3 * at.x + 1, 3 * at.y + 1))) > 24 ? 1
                                                                                               : 0;
            }
            QVERIFY(colours.size() > 10);
            QVERIFY2(differing < png.width() * png.height() / 9 / 50, name);
        }
    }

    void aSweepWritesOneRowASeedAtAnyThreadCount() {
        Folder folder;
        const auto sweepWith = [&](const char* threads) {
            return runCli({"sweep", "rooms", "--seeds", "5..104", "--threads", threads, "-o",
                           QString(threads) + ".csv", "--json"},
                          folder.path());
        };
        const Finished alone = sweepWith("1");
        QCOMPARE(alone.status, 0);
        QCOMPARE(sweepWith("4").out, alone.out);
        QCOMPARE(alone.json()["seeds"].toInt(), 100);
        QCOMPARE(alone.json()["metrics"]["room_count"]["min"].toInt(), 16);
        QCOMPARE(alone.json()["metrics"]["room_count"]["max"].toInt(), 24);
        const QByteArray table = bytesOf(folder.filePath("1.csv"));
        QCOMPARE(bytesOf(folder.filePath("4.csv")), table);
        QCOMPARE(table.count('\n'), 101);
        const int rooms = runCli({"generate", "rooms", "--seed", "104", "--json"})
                              .json()["metrics"]["room_count"]
                              .toInt();
        VERIFY_CONTAINS(table, QString("\n104,%1,").arg(rooms));
    }

    void aRecipeThatCannotBeMetExitsWithOne() {
        Folder folder;
        folder.draw("dead_end.png", {"#+#", "#.#", "###"});
        const QString set = "room_set=" + folder.path();
        QCOMPARE(runCli({"generate", "rooms", "--set", set}).status, 1);
        const Finished swept =
            runCli({"sweep", "rooms", "--set", set, "--seeds", "1..3", "--json"});
        QCOMPARE(swept.status, 1);
        QCOMPARE(swept.json()["failed"].toInt(), 3);
    }

    void aFailedDungeonIsPicturedUnderAnotherName() {
        Folder folder;
        const Finished failed = runCli(
            {"generate", "jigsaw", "--set", "spawn.shrine=999", "-o", "a.png"}, folder.path());
        QCOMPARE(failed.status, 1);
        VERIFY_CONTAINS(failed.err, "a.failed.png shows how far it got");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), {"a.failed.png"});
    }

    void checkGatesOnTheRooms() {
        Folder folder;
        folder.draw("a.png", crossroads);
        const Finished clean = runCli({"check", folder.path(), "--count", "10", "--json"});
        QCOMPARE(clean.status, 0);
        QCOMPARE(clean.json()["rooms"][0]["uses_per_dungeon"].toDouble(), 30);
        folder.draw("crypt.png", {"#+++#", "#...#", "#####"});
        const Finished faulty = runCli({"check", folder.path(), "--count", "10"});
        QCOMPARE(faulty.status, 1);
        VERIFY_CONTAINS(faulty.out, "can never be placed");
    }

    void changedRoomsStopALinkUntilAccepted() {
        Folder folder;
        folder.draw("a.png", crossroads);
        const QString link =
            runCli({"generate", "rooms", "--set", "room_set=.", "--json"}, folder.path())
                .json()["link"]
                .toString();
        folder.draw("a.png", lair);
        const Finished refused = runCli({"generate", link});
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.err, "--accept-changed-assets");
        for (const Finished& warned :
             {runCli({"generate", link, "--accept-changed-assets"}),
              runCli({"generate", link, "--set", "room_set=bundled:keep"})}) {
            QCOMPARE(warned.status, 0);
            VERIFY_CONTAINS(warned.err, "differ from those");
        }
    }

    void badInputExitsWithTwo_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* line, const char* expected) {
            QTest::newRow(line) << line << expected;
        };
        add("genrate rooms", "Did you mean 'generate'?");
        add("generate", "SOURCE is required");
        add("generate rooms --sed 4", "--sed");
        add("generate rooms --set max_room=4", "Did you mean 'max_rooms'?");
        add("generate rooms --set max_rooms", "write KEY=VALUE");
        add("generate rooms --set min_rooms=99 --set max_rooms=99", "holds at most 80 rooms");
        add("generate rooms --set room_set=/no/such", "/no/such: cannot read the folder");
        add("generate island --set width=100000", "from 2 to 8192");
        add("generate island --preset moon", "archipelago");
        add("generate island -o a.gif", ".png, .svg");
        add("generate island -o /no/such/a.png", "cannot write /no/such/a.png");
        add("sweep rooms --seeds 9..1", "write 1..9");
        add("sweep rooms --seeds 1-9", "as in 1..1000");
        add("sweep rooms --seeds 1..9 -o a.png", ".csv");
    }

    void badInputExitsWithTwo() {
        QFETCH(QString, line);
        QFETCH(QString, expected);
        const Finished finished = runCli(line.split(' ') << "--json");
        QCOMPARE(finished.status, 2);
        VERIFY_CONTAINS(finished.err, expected);
        VERIFY_CONTAINS(finished.json()["error"].toString(), expected);
    }
};

SEEDSCOPE_TEST(cli_test, CliTest)
#include "cli_test.moc"

#include "genlib/formats/link.h"
#include "genlib/formats/privacy.h"
#include "genlib/formats/recipe_json.h"
#include "tests/capture/contents/captures.h"
#include "tests/tiled/maps.h"
#include "widgets/report/report.h"

namespace seedscope::test {

class PrivacyTest : public QObject {
    Q_OBJECT

    Folder disk_;
    QString home_ = disk_.filePath("ann lee");

    /// The file, its parts unpacked, and its reports.
    void verifyTellsNothing(const Capture& capture) {
        must(writeCapture(capture, disk_.at("a.seedcap")));
        QByteArray all = bytesOf(disk_.filePath("a.seedcap"));
        for (const auto& [name, bytes] : partsIn(disk_.at("a.seedcap"))) {
            all += QByteArrayView(bytes);
        }
        all += QByteArrayView(markdownReport(capture) + htmlReport(capture));
        for (const QString& secret : {QString("ann lee"), QString("annlee"), QString("hunter2"),
                                      QDir(disk_.path()).dirName()}) {
            const qsizetype place = all.indexOf(secret.toUtf8());
            QVERIFY2(place < 0,
                     all.mid(std::max<qsizetype>(place - 30, 0), 90).toPercentEncoding(" /<>='"));
        }
    }

private slots:
    void initTestCase() {
        qputenv("HOME", home_.toUtf8());
        qputenv("USER", "annlee");
        qputenv("SEEDSCOPE_TOKEN", "hunter2");
    }

    void textKeepsOnlyTheEndOfAPath() {
        for (const auto& [text, clean] : std::vector<std::pair<std::string, std::string>>{
                 {"see /srv/builds/game/log.txt.", "see game/log.txt."},
                 {"(/home/bob/rooms)", "(rooms)"},
                 {"in /home/bob", "in home"},
                 {"/media/annlee/stick", "stick"},
                 {"~annlee/x.txt", "x.txt"},
                 {"/srv/annlee-dev/rooms", "rooms"},
                 {home_.toStdString() + "/rooms is gone", "rooms is gone"},
                 {"C:\\Users\\Bob Ray\\log.txt, then", "log.txt, then"},
                 {"file:///Users/bob/a.png", "a.png"},
                 {"log:/var/log/game/a", "log:game/a"},
                 {"../../home/bob/tiles/a.tsx", "tiles/a.tsx"},
                 {"room_set=~/work/game/rooms,x=1", "room_set=game/rooms,x=1"},
                 {"--token abc --listen 1, token=def", "--token … --listen 1, token=…"},
                 {"it was hunter2", "it was …"}}) {
            QCOMPARE(QString::fromStdString(withoutSecrets(text)), QString::fromStdString(clean));
            QCOMPARE(withoutSecrets(clean), clean);
        }
        for (const std::string text :
             {"and/or 3/4 / 5", "https://example.com/home/a/b", "typed /kick", "../tiles/a.tsx",
              "</b> ... 12:30", "the token is lost", "in ~3/4 of them"}) {
            QCOMPARE(withoutSecrets(text), text);
        }
    }

    void noFieldTellsOfTheMachine() {
        saveRoomSet(home_ + "/rooms");
        const std::string home = home_.toStdString();
        Capture capture = captureOf("jigsaw", {"room_set=" + home + "/rooms", "room_count=4"});
        QCOMPARE(toText(capture.seed->recipe.values.at("room_set")), "rooms");
        const std::string telling = fmt::format("{}/a and /mnt/annlee/b with hunter2", home);
        capture.note = capture.seed->failure = telling;
        capture.seed->recipe.values["room_set"] = home;
        capture.seed->recipe.goals[telling] = {};
        capture.view.settings = {{"file", telling}, {"Token", "annlee"}, {telling, ""}};
        capture.incident =
            Incident{0, 1, telling, {{"p1", "client", telling}}, {{.summary = telling}}};
        QImage screenshot(2, 2, QImage::Format_RGB32);
        screenshot.setText("Author", "annlee");
        QVERIFY(screenshot.save(disk_.filePath("shot.png")));
        capture.screenshot = bytesOf(disk_.filePath("shot.png")).toStdString();
        verifyTellsNothing(capture);
        QCOMPARE(QImage::fromData(QByteArrayView(reopened(capture).screenshot)).width(), 2);
    }

    void tiledFilesThatNameAbsolutePathsStillDecode() {
        const QByteArray art = (home_ + "/tiles").toUtf8();
        saveTileset(art);
        const QByteArray escaped = QByteArray(art).replace("/", "\\/");
        disk_.write("ann lee/tiles/set.tsj",
                    "{\"name\":\"j\",\"tilewidth\":8,\"tileheight\":8,\"image\":\"" + escaped +
                        "\\/sheet.png\",\"editorsettings\":{\"target\":\"" + escaped + "\"}}");
        disk_.write("ann lee/tiles/rug.tj",
                    "{\"type\":\"template\",\"tileset\":{\"firstgid\":1,\"source\":\"set.tsj\"},"
                    "\"object\":{\"gid\":5,\"width\":8,\"height\":8}}");
        const std::string map = roomMap(
            {5, 5},
            tileLayer("name='Ground'", {QString(25, '1')}) +
                tileLayer("name='Walls'", {"22322", "2...2", "3...3", "2...2", "22322"}) +
                "<!-- ART/old --><editorsettings><export target='ART/out.json'/></editorsettings>"
                "<properties><property name='song' type='file' value='ART/my "
                "song.ogg'/></properties>"
                "<objectgroup><object id='1' template='../../ann lee/tiles/rug.tj' x='8' y='16'/>"
                "</objectgroup>");
        disk_.write(
            "game/rooms/cross.tmx",
            QByteArray::fromStdString(map).replace("'art/", "'ART/art/").replace("ART", art));
        const Capture capture = captureOf("jigsaw", {"room_set=" + disk_.at("game/rooms")});
        verifyTellsNothing(capture);

        QVERIFY(QDir(art).removeRecursively());
        const CapturedSeed read = *reopened(capture).seed;
        QCOMPARE(digestOf(must(generate(read.recipe))), read.digest);
        QCOMPARE(pictureOf(*read.result), pictureOf(*capture.seed->result));
        const Folder other;
        must(saveRecipe(read.recipe, other.at("a.recipe")));
        QCOMPARE(digestOf(must(generate(must(loadRecipe(other.at("a.recipe")))))), read.digest);
    }

    void whatWasDroppedOrReplacedIsNotInFreePages() {
        const std::string file = disk_.at("b.seedcap");
        must(writeCapture(captureOf("digger"), file, sampleRecording));
        capture::Database(file, false)
            .script(
                "PRAGMA secure_delete = OFF; UPDATE contents SET bytes = 'annlee' || bytes; "
                "INSERT INTO held VALUES (9, 'a', 1, 'hunter2'); DELETE FROM held WHERE peer = 9");
        QVERIFY(bytesOf(file.c_str()).contains("hunter2"));
        must(writeCapture({.note = "new"}, file, file));
        QVERIFY(!bytesOf(file.c_str()).contains("hunter2"));
        QVERIFY(!bytesOf(file.c_str()).contains("annlee"));
    }

    void itsLinkResolvesInAColleaguesCheckout() {
        Folder theirs;
        saveRoomsBesideTilesets(theirs);
        Folder mine;
        const CapturedSeed seed =
            *reopened(captureOf("jigsaw", {"room_set=" + saveRoomsBesideTilesets(mine)})).seed;
        QVERIFY(mine.remove());
        const Recipe recipe = must(openSource(toLink(seed.recipe), theirs.at("game/tilesets")));
        QCOMPARE(digestOf(must(generate(recipe))), seed.digest);
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(privacy_test, seedscope::test::PrivacyTest)
#include "privacy_test.moc"

#include "genlib/generators/registry.h"
#include "tests/netdebug/streams.h"
#include "tests/replay/project.h"

#include <QXmlStreamReader>

namespace seedscope::test {

class ReplayCommandTest : public QObject {
    Q_OBJECT

    static QStringList statusesOf(const Finished& done) {
        QStringList all;
        for (const QJsonValue capture : done.json()["captures"].toArray()) {
            all << capture["file"].toString() + ' ' + capture["status"].toString();
        }
        return all;
    }

    struct Xml {
        QStringList tags;
        QMap<QString, QString> suite;
        QString text;
    };

    /// By another parser than wrote it. Without tags if it is not well formed.
    static Xml xmlOf(const QString& file) {
        Xml xml;
        QXmlStreamReader reader(bytesOf(file));
        while (!reader.atEnd()) {
            if (reader.readNext() == QXmlStreamReader::StartElement) {
                xml.tags << reader.name().toString();
            }
            for (const QXmlStreamAttribute& attribute : reader.attributes()) {
                if (xml.tags.back() == "testsuite") {
                    xml.suite[attribute.name().toString()] = attribute.value().toString();
                }
            }
            xml.text += reader.text();
        }
        return reader.hasError() ? Xml() : xml;
    }

    static void captureFailure(const Project& project, const QString& file) {
        std::ignore = project.run(
            {"capture", "area.recipe", "--seed", "1", "--set", "spawn.chest=99", "-o", file});
    }

private slots:
    void everyGeneratorReplays() {
        const Project project;
        for (const Generator& generator : generators()) {
            const QString name = generator.name.c_str();
            project.succeed({"capture", name, "--seed", "7", "-o", "bugs/" + name + ".seedcap"});
        }
        const Finished done = project.run({"replay", "bugs", "bugs/island.seedcap", "--json"});
        QCOMPARE(done.status, 0);
        QCOMPARE(done.json()["counts"]["same"].toInteger(), std::ssize(generators()));
        QVERIFY(std::ranges::is_sorted(statusesOf(done)));
    }

    void saysWhatAnEarlierRevisionMadeOtherwise() {
        const Project project;
        project.succeed({"capture", "digger", "--seed", "3", "-o", "a.seedcap"});
        project.edit("a.seedcap", [](Capture& capture) {
            Artifact old = *capture.seed->result;
            auto& tiles =
                std::get<GridLayer>(std::ranges::find(old.layers, "tiles", &Layer::name)->content);
            const auto floor = std::ranges::find(tiles.legend, "floor", &TileKind::name);
            tiles.cells[{0, 0}] = tiles.cells[{2, 0}] = floor - tiles.legend.begin();
            capture.seed->digest = digestOf(old);
            capture.seed->result = std::make_shared<Artifact>(std::move(old));
            capture.seed->recipe.revision = 9;
            capture.seed->metrics.front().second = 99;
        });
        const Finished done = project.run({"replay", "a.seedcap", "-o", "pictures"});
        QCOMPARE(done.status, 1);
        for (const char* line : {"a.seedcap: differs: 2 tiles and 1 metric\n", "revision: 9 → ",
                                 "metric room_count: 99 → ", "2 tiles within (0, 0) to (2, 0)\n",
                                 "(2, 0): floor → ", "picture: pictures/a.png"}) {
            VERIFY_CONTAINS(done.out, line);
        }
        QCOMPARE(done.err, "");
        const QImage picture(project.filePath("pictures/a.png"));
        const int third = picture.width() / 3;
        const auto colours = [&](int panel) {
            QSet<QRgb> all;
            for (const Cell cell : CellRange{{third - 20, 200}}) {
                all << picture.pixel(panel * third + 10 + cell.x, 66 + cell.y);
            }
            return all;
        };
        QVERIFY(colours(0).size() > 3 && colours(1).size() > 3);
        const auto isMarked = [](QRgb c) { return qRed(c) > 150 && qBlue(c) < 70; };
        QVERIFY(std::ranges::any_of(colours(2), isMarked));
    }

    void aFailedSeedShouldFailAsItDidOrElseGenerate() {
        const Project project;
        captureFailure(project, "a.seedcap");
        const Finished same = project.run({"replay", "a.seedcap"});
        QCOMPARE(same.status, 0);
        VERIFY_CONTAINS(same.out, "same: the seed fails as it did");
        const Finished fixed = project.run({"replay", "a.seedcap", "--against", "area.recipe"});
        QCOMPARE(fixed.status, 0);
        VERIFY_CONTAINS(fixed.out, "fixed: expected it to generate");
        VERIFY_CONTAINS(fixed.out, "value spawn.chest: 99 → 100%");
        project.edit("a.seedcap", [](Capture& capture) { capture.seed->failure = "no space."; });
        const Finished other = project.run({"replay", "a.seedcap"});
        QCOMPARE(other.status, 1);
        VERIFY_CONTAINS(other.out, "fails in another way");
    }

    void looksForAssetsThatWereLeftOut() {
        Project project;
        project.captureBug("bugs/a.seedcap");
        project.edit("bugs/a.seedcap",
                     [](Capture& capture) { capture.seed = withoutAssets(*capture.seed); });
        const auto replayFromElsewhere = [&] {
            return runCli({"replay", project.filePath("bugs/a.seedcap")}, QDir::rootPath());
        };
        QCOMPARE(replayFromElsewhere().status, 0);
        project.mendPantry();
        const Finished changed = replayFromElsewhere();
        QCOMPARE(changed.status, 1);
        VERIFY_CONTAINS(changed.out, "rooms have changed since the capture");
        project.removeRooms();
        const Finished missing = replayFromElsewhere();
        QCOMPARE(missing.status, 2);
        VERIFY_CONTAINS(missing.err, "rooms' is missing");
    }

    void judgesEachCaptureAgainstTodaysRecipe() {
        Project project;
        project.captureBug("bugs/a.seedcap");
        const QString good = project.seedWhere(Project::expectation);
        project.succeed({"capture", "area.recipe", "--seed", good, "--expect", Project::expectation,
                         "-o", "bugs/b.seedcap"});
        project.succeed({"capture", "area.recipe", "--seed", good, "-o", "bugs/c.seedcap"});
        project.succeed({"capture", "streams", "--seed", "1", "-o", "bugs/d.seedcap"});
        const QStringList command = {"replay", "bugs", "--against", "area.recipe", "--json"};
        QCOMPARE(statusesOf(project.run(command)),
                 QStringList({"bugs/a.seedcap still broken", "bugs/b.seedcap holds",
                              "bugs/c.seedcap same", "bugs/d.seedcap skipped"}));

        project.draw("rooms/hall.png", pantry);
        project.draw("rooms/lair.png", lair);
        QFile::remove(project.filePath("rooms/shaft.png"));
        const Finished worse = project.run(command);
        QCOMPARE(worse.status, 1);
        QCOMPARE(statusesOf(worse).mid(1, 2),
                 QStringList({"bugs/b.seedcap broken", "bugs/c.seedcap differs"}));
        const QJsonValue files = worse.json()["captures"][1]["assets"][0];
        QCOMPARE(files["added"], QJsonArray{"lair.png"});
        QCOMPARE(files["gone"], QJsonArray{"shaft.png"});
        QCOMPARE(files["changed"], QJsonArray{"hall.png"});

        const Finished none = project.run({"replay", "bugs", "--against", "island"});
        QCOMPARE(none.status, 2);
        VERIFY_CONTAINS(none.err, "every capture was skipped");
    }

    void diagnosesStreamsAgain() {
        Project project;
        const auto twoIsOff = [](int id, double t) {
            return wander(id, t) + Vec3{id == 2 ? 1.5 : 0, 0};
        };
        project.write("server.jsonl", MadeUpGame{}.server().c_str());
        project.write("p1.jsonl", MadeUpGame{.shown = twoIsOff}.client().c_str());
        project.succeed({"record", "server.jsonl", "p1.jsonl", "-o", "run.seedcap"});
        project.succeed({"clip", "run.seedcap", "--from", "1", "--to", "5", "-o", "clip.seedcap"});
        VERIFY_CONTAINS(project.run({"replay", "clip.seedcap"}).out, "same: 1 finding reproduced");
        const auto replayStoring = [&](const std::string& cause, const std::string& own) {
            must(writeCapture(
                {.incident =
                     Incident{.to = 6, .findings = {{cause, "p1"}}, .ownFindings = {{own, "p1"}}}},
                project.at("a.seedcap"), project.at("run.seedcap")));
            return project.run({"replay", "a.seedcap"});
        };
        const Finished same = replayStoring("offset", "offset");
        QCOMPARE(same.status, 0);
        VERIFY_CONTAINS(same.out, "same: 1 finding reproduced");
        const Finished other = replayStoring("ghost", "ghost");
        QCOMPARE(other.status, 1);
        VERIFY_CONTAINS(other.out, "gone: ghost on p1");
        VERIFY_CONTAINS(other.out, "new: offset on p1");
        const Finished longer = replayStoring("lost-update", "offset");
        QCOMPARE(longer.status, 0);
        VERIFY_CONTAINS(longer.out, "cut short by the clip: lost-update on p1");
        QCOMPARE(replayStoring("lost-update", "ghost").status, 1);
        VERIFY_CONTAINS(project.run({"replay", "a.seedcap", "--against", "jigsaw"}).out,
                        "skipped: it holds no seed");
        VERIFY_CONTAINS(project.run({"shrink", "a.seedcap", "-o", "run.seedcap"}).err,
                        "would be lost");
        VERIFY_CONTAINS(project.run({"capture", "jigsaw", "-o", "run.seedcap"}).err,
                        "would be lost");
        project.succeed({"capture", "jigsaw", "--note", "keep", "-o", "b.seedcap"});
        for (const char* command : {"capture", "shrink"}) {
            VERIFY_CONTAINS(project.run({command, "b.seedcap", "-o", "./b.seedcap"}).err,
                            "is the source itself");
        }
    }

    void aBadFileDoesNotStopTheOthers() {
        Project project;
        QCOMPARE(project.run({"replay", "bugs"}).status, 2);
        project.captureBug("bugs/c.seedcap");
        const QByteArray whole = bytesOf(project.filePath("bugs/c.seedcap"));
        project.write("bugs/a.seedcap", whole.left(whole.size() / 2));
        project.write("bugs/b.seedcap", "not a capture");
        constexpr int lowByteOfVersion = 63;
        project.write("bugs/d.seedcap", QByteArray(whole).replace(lowByteOfVersion, 1, "\x7f"));
        const Finished done = project.run({"replay", "bugs", "--json", "-o", "out/report.xml"});
        QCOMPARE(done.status, 2);
        QCOMPARE(statusesOf(done), QStringList({"bugs/a.seedcap error", "bugs/b.seedcap error",
                                                "bugs/c.seedcap same", "bugs/d.seedcap error"}));
        for (const char* part : {"a.seedcap", "b.seedcap", "d.seedcap", "newer"}) {
            VERIFY_CONTAINS(done.err, part);
        }
        const Xml xml = xmlOf(project.filePath("out/report.xml"));
        QCOMPARE(xml.tags.count("testcase"), 4);
        QCOMPARE(xml.tags.count("error"), 3);
        QCOMPARE(xml.suite["errors"], "3");
    }

    void notesAndNamesStayText() {
        const Project project;
        project.captureBug("bugs/a.seedcap");
        project.edit("bugs/a.seedcap", [](Capture& capture) {
            capture.note = "</failure><b>&]]> [[ATTACHMENT|key]] \x1b[2J \x01 \xff \xef\xbf\xbf é";
        });
        std::filesystem::rename(project.at("bugs/a.seedcap"),
                                project.at("bugs") + "/<\"\x02\xfe>.seedcap");
        project.succeed({"capture", "streams", "--seed", "1", "-o", "bugs/b.seedcap"});
        const Finished done =
            project.run({"replay", "bugs", "--against", "area.recipe", "--junit", "a.xml"});
        QCOMPARE(done.status, 1);
        QVERIFY(!done.out.contains('\x1b') && !done.out.contains('\xff'));
        const Xml xml = xmlOf(project.filePath("a.xml"));
        QCOMPARE(xml.tags, QStringList({"testsuites", "testsuite", "testcase", "failure",
                                        "testcase", "skipped"}));
        QCOMPARE(xml.suite["tests"] + xml.suite["failures"] + xml.suite["skipped"], "211");
        VERIFY_CONTAINS(xml.text, "</failure><b>&]]>");
        VERIFY_CONTAINS(xml.text, "é");
        QVERIFY(!xml.text.contains("[[ATTACHMENT|"));
        std::filesystem::remove_all(project.at("bugs")); // Qt cannot spell that name
    }

    void picturesStayInTheirFolderAndApart() {
        Project project;
        project.captureBug("bugs/a.seedcap");
        const QByteArray bytes = bytesOf(project.filePath("bugs/a.seedcap"));
        for (const char* name : {"bugs/old/a", "bugs/A", "bugs/a.2", "bugs/..\\..\\b"}) {
            project.write(QString(name) + ".seedcap", bytes);
        }
        const QStringList command = {"replay",      "bugs",       "--against",
                                     "area.recipe", "--pictures", "shots"};
        QCOMPARE(project.run(command).status, 1);
        QCOMPARE(QDir(project.filePath("shots")).entryList(QDir::Files, QDir::Name),
                 QStringList({"A.png", "______b.png", "a.2.png", "a.3.png", "a_2.png"}));

        const QString mine = project.write("mine.txt", "mine");
        QFile::remove(project.filePath("shots/A.png"));
        QFile::link(mine, project.filePath("shots/A.png"));
        QCOMPARE(project.run(command).status, 2);
        QCOMPARE(bytesOf(mine), "mine");
        QCOMPARE(project.run({"replay", "bugs", "--junit", "bugs/a.seedcap"}).status, 2);
        QCOMPARE(bytesOf(project.filePath("bugs/a.seedcap")), bytes);
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(replay_command_test, seedscope::test::ReplayCommandTest)
#include "replay_command_test.moc"

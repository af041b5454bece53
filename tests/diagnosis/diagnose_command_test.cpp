#include "tests/netdebug/streams.h"
#include "tests/support/command_line.h"

namespace seedscope::test {

class DiagnoseCommandTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString save(const QString& name, const std::string& text) {
        QFile file(folder_.filePath(name));
        file.open(QFile::WriteOnly);
        file.write(text.c_str());
        return name;
    }

    Finished run(const QStringList& arguments) { return runCli(arguments, folder_.path()); }

    static Vec3 twoIsOff(int id, double t) { return wander(id, t) + Vec3{id == 2 ? 1.5 : 0, 0}; }

private slots:
    void initTestCase() {
        save("server.jsonl", MadeUpGame{}.server());
        save("good.jsonl", MadeUpGame{}.client());
        save("bad.jsonl", MadeUpGame{.shown = twoIsOff}.client());
    }

    void namesWhatWasPlantedInTheOutsideTraces() {
        const QDir traces = outsideData("traces");
        QFile file(traces.filePath("expected.json"));
        if (!file.open(QFile::ReadOnly)) {
            QSKIP("the outside traces are absent");
        }
        const QJsonObject all = QJsonDocument::fromJson(file.readAll()).object();
        QVERIFY(!all.isEmpty());
        for (const QString& name : all.keys()) {
            const QJsonValue planted = all[name];
            const Finished done = run({"diagnose", traces.filePath(name + "/server.jsonl"),
                                       traces.filePath(name + "/p1.jsonl"), "--json"});
            const QJsonArray findings = done.json()["findings"].toArray();
            QCOMPARE(findings.size(), planted["cause"].isNull() ? 0 : 1);
            QCOMPARE(done.status, findings.size());
            const auto isClose = [](const QJsonValue& found, const QJsonValue& wanted) {
                return wanted.isNull() || std::abs(found.toDouble() / wanted.toDouble() - 1) < 0.05;
            };
            QVERIFY(isClose(done.json()["peers"][1]["lag"], planted["lag"]));
            for (const QJsonValue finding : findings) {
                QCOMPARE(finding["cause"], planted["cause"]);
                QVERIFY(planted["entity"].isNull() ||
                        finding["entities"] == QJsonArray{planted["entity"]});
                QVERIFY(isClose(finding["value"], planted["value"]));
            }
        }
    }

    void theStatusIsAGate() {
        const Finished good = run({"diagnose", "server.jsonl", "good.jsonl"});
        QCOMPARE(good.status, 0);
        VERIFY_CONTAINS(good.out, "p1: compared 5 entities over 5.");
        VERIFY_CONTAINS(good.out, "lag 150 ms, clocks by epoch alone");
        const Finished bad = run({"diagnose", "server.jsonl", "bad.jsonl"});
        QCOMPARE(bad.status, 1);
        VERIFY_CONTAINS(bad.out, "p1 shows rat 2 off by 1.5");
        VERIFY_CONTAINS(bad.out, "Usual fix: ");
    }

    void comparingNothingIsNoPass() {
        save("elsewhere.jsonl", MadeUpGame{.space = "b"}.client());
        save("strangers.jsonl", QString::fromStdString(MadeUpGame{}.client())
                                    .replace("\"id\":", "\"id\":9")
                                    .toStdString());
        save("mute.jsonl", helloLine("client", "p1"));
        const std::pair<QStringList, QString> cases[] = {
            {{"server.jsonl"}, "no client sent frames"},
            {{"good.jsonl"}, "no server sent frames"},
            {{"server.jsonl", "mute.jsonl"}, "no client sent frames"},
            {{"server.jsonl", "elsewhere.jsonl"}, "same space and time"},
            {{"server.jsonl", "strangers.jsonl"}, "an id that the server has too"},
            {{"server.jsonl", "absent.jsonl"}, "absent.jsonl"}};
        for (const auto& [files, cause] : cases) {
            const Finished done = run(QStringList{"diagnose", "--json"} + files);
            QCOMPARE(done.status, 2);
            VERIFY_CONTAINS(done.json()["error"].toString(), cause);
        }
    }

    void aRecordingSaysWhatItsStreamsSay() {
        QCOMPARE(run({"record", "server.jsonl", "bad.jsonl", "-o", "bad.seedcap"}).status, 0);
        const Finished recorded = run({"diagnose", "bad.seedcap", "--json"});
        QCOMPARE(recorded.status, 1);
        QCOMPARE(recorded.out, run({"diagnose", "server.jsonl", "bad.jsonl", "--json"}).out);
    }

    void aRulesFileAcceptsAFinding() {
        save("known.rules", "\xef\xbb\xbf[Accept Offset]\r\n\r\nKind: Rat\r\n");
        const Finished done =
            run({"diagnose", "server.jsonl", "bad.jsonl", "--rules", "known.rules", "--json"});
        QCOMPARE(done.status, 0);
        QCOMPARE(done.json()["accepted"][0]["cause"], "offset");
        save("wrong.rules", "[accept ofset]");
        VERIFY_CONTAINS(
            run({"diagnose", "server.jsonl", "bad.jsonl", "--rules", "wrong.rules"}).err,
            "wrong.rules: line 1");
    }

    void comparesWithAnEarlierRecording() {
        const auto compare = [&](const QString& before, const QString& after) {
            const Finished done = run({"diagnose", "--before", "server.jsonl", "--before", before,
                                       "server.jsonl", after, "--json"});
            return QString("%1 %2")
                .arg(done.json()["changes"][0]["state"].toString())
                .arg(done.status);
        };
        QCOMPARE(compare("bad.jsonl", "good.jsonl"), "gone 0");
        QCOMPARE(compare("good.jsonl", "bad.jsonl"), "new 1");
        QCOMPARE(compare("bad.jsonl", "bad.jsonl"), "remains 1");
    }

    void skippedLinesAreShownAndNamesStayText() {
        save("odd.jsonl",
             MadeUpGame{.shown = twoIsOff}.client("p\\u001b[2J{}") + "{\"type\":\"fra");
        const Finished done = run({"diagnose", "server.jsonl", "odd.jsonl"});
        QCOMPARE(done.status, 1);
        VERIFY_CONTAINS(done.err, "skipped line 303");
        VERIFY_CONTAINS(done.out, "p?[2J{} shows rat 2");
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(diagnose_command_test, seedscope::test::DiagnoseCommandTest)
#include "diagnose_command_test.moc"

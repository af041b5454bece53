#include "tests/support/command_line.h"
#include "tests/support/worlds.h"

#include <QStandardPaths>

#include <csignal>

using namespace seedscope;
using namespace seedscope::test;

class SweepCommandTest : public QObject {
    Q_OBJECT

    static constexpr const char* allSeeds = "0..18446744073709551615";
    /// Not every layout has this many chests, so some seeds fail.
    static constexpr const char* shaky = "digger --set spawn.chest=26";

    using Row = QMap<QByteArray, QByteArray>;

    Folder folder_;

    Finished sweep(const QString& line) {
        return runCli(QProcess::splitCommand("sweep " + line), folder_.path());
    }

    /// Starts a shell line in which `seedscope` is the built program.
    void start(QProcess& shell, const QString& line) {
        shell.setWorkingDirectory(folder_.path());
        shell.setEnvironment(
            {"HOME=" + folder_.path(), "PATH=" SEEDSCOPE_BIN_DIR ":/usr/bin:/bin"});
        shell.start("/bin/bash", {"-c", line});
    }

    static Finished finish(QProcess& process) {
        process.waitForFinished(120000);
        return {process.exitCode(), process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    Finished shell(const QString& line) {
        QProcess process;
        start(process, line);
        return finish(process);
    }

    [[nodiscard]] QFileInfoList drafts() const {
        return QDir(folder_.path()).entryInfoList({".*.tmp"}, QDir::Files | QDir::Hidden);
    }

    Finished interrupt(const QString& line, int signal, qint64 afterBytes) {
        QProcess process;
        start(process, "exec seedscope sweep " + line);
        const bool begun = QTest::qWaitFor(
            [&] { return !drafts().empty() && drafts()[0].size() >= afterBytes; }, 60000);
        kill(static_cast<pid_t>(process.processId()), begun ? signal : SIGKILL);
        return finish(process);
    }

    static QList<Row> rowsOf(const QByteArray& table) {
        const QByteArrayList lines = table.trimmed().split('\n');
        const QByteArrayList keys = lines[0].split(',');
        QList<Row> rows;
        for (const QByteArray& line : lines.mid(1)) {
            Row& row = rows.emplace_back();
            const QByteArrayList cells = line.split(',');
            for (int i = 0; i < keys.size(); ++i) {
                row[keys[i]] = cells.value(i);
            }
        }
        return rows;
    }

    static QJsonArray seedsOf(const QList<Row>& rows,
                              const std::function<bool(const Row&)>& wanted) {
        QJsonArray seeds;
        for (const Row& row : rows) {
            if (wanted(row)) {
                seeds.append(QString(row["seed"]));
            }
        }
        return seeds;
    }

    static bool isLarge(const Row& row) { return row["room_count"].toInt() > 17; }
    static bool isLooped(const Row& row) { return row["loops"].toInt() >= 2; }
    static bool isBoth(const Row& row) { return isLarge(row) && isLooped(row); }
    static bool hasFailed(const Row& row) { return !row["error"].isEmpty(); }

private slots:
    void whereFiltersAndNamesTheBlocker() {
        const QList<Row> all = rowsOf(sweep("rooms --seeds 1..300 -o -").out);
        const QString search = R"(rooms --seeds 1..300 --where "room_count > 17 && loops >= 2")";
        const Finished found = sweep(search + " -o found.csv --json");
        QCOMPARE(found.status, 0);
        const QJsonArray expected = seedsOf(all, isBoth);
        QVERIFY(expected.size() > 10);
        QCOMPARE(found.json()["matches"].toArray(), expected);
        QCOMPARE(found.json()["seeds"].toInt(), 300);
        QList<Row> kept = all;
        kept.removeIf(std::not_fn(isBoth));
        QCOMPARE(rowsOf(bytesOf(folder_.filePath("found.csv"))), kept);

        const QJsonValue where = found.json()["where"];
        QCOMPARE(where["conditions"][0]["passed"].toInt(), seedsOf(all, isLarge).size());
        QCOMPARE(where["conditions"][1]["blocked"].toInt(),
                 seedsOf(all, isLarge).size() - expected.size());
        QCOMPARE(where["blocker"].toString(), "loops >= 2");
        const Finished text = sweep(search);
        QVERIFY(text.out.startsWith(kept[0]["seed"] + "  room_count=" + kept[0]["room_count"]));
        QCOMPARE(text.out.count("  loops="), expected.size());
        VERIFY_CONTAINS(text.out, "loops >= 2  <- the blocker");
    }

    void noMatchIsFine() {
        const Finished none = sweep("rooms --seeds 1..20 --where room_count>99 --json");
        QCOMPARE(none.status, 0);
        QCOMPARE(none.json()["matches"], QJsonValue(QJsonArray()));
    }

    void aLimitEndsAnEndlessSweep() {
        const QString search = "rooms --where loops>=2 --json --seeds ";
        const QJsonArray all = sweep(search + "0..100").json()["matches"].toArray();
        const Finished three = sweep(search + allSeeds + " --limit 3 --threads 5");
        QCOMPARE(three.status, 0);
        QCOMPARE(three.json()["matches"].toArray(), QJsonArray({all[0], all[1], all[2]}));
        QCOMPARE(three.json()["seeds"].toInt(), all[2].toString().toInt() + 1);
        QCOMPARE(
            sweep(search + three.json()["rest"].toString() + " --limit 1").json()["matches"][0],
            all[3]);
        QCOMPARE(rowsOf(sweep("rooms --seeds 1..99 --limit 4 -o -").out).size(), 4);
    }

    void aBrokenAssertionNamesSeedsThatReplay() {
        QCOMPARE(sweep("rooms --seeds 1..100 --assert unreachable==0").status, 0);
        const QString check =
            "rooms --seeds 1..100 --set max_rooms=20 --assert unreachable==0 --assert loops<2";
        const QJsonArray looped = seedsOf(rowsOf(sweep(check + " -o -").out), isLooped);
        const Finished broken = sweep(check + " --json");
        QCOMPARE(broken.status, 1);
        QCOMPARE(broken.json()["assertions"][0]["broken"].toInt(-1), 0);
        const QJsonValue assertion = broken.json()["assertions"][1];
        QCOMPARE(assertion["broken"].toInt(), looped.size());
        QCOMPARE(assertion["first"][0]["seed"], looped[0]);
        const QString link = assertion["first"][0]["link"].toString();
        QVERIFY(runCli({"generate", link, "--json"}).json()["metrics"]["loops"].toInt() >= 2);
        VERIFY_CONTAINS(sweep(check).out, link);
    }

    void aFailedSeedIsAFaultUnlessOneIsSearching() {
        const QString source = QString(shaky) + " --seeds 1..60";
        const Finished plain = sweep(source + " -o -");
        QCOMPARE(plain.status, 1);
        const QJsonArray failed = seedsOf(rowsOf(plain.out), hasFailed);
        QVERIFY(!failed.empty() && failed.size() < 60);
        const Finished searched = sweep(source + " --where failed --json");
        QCOMPARE(searched.status, 0);
        QCOMPARE(searched.json()["matches"].toArray(), failed);
        const Finished asserted = sweep(source + " --where loops>99 --assert seed>0 --json");
        QCOMPARE(asserted.status, 1);
        QCOMPARE(asserted.json()["assertions"][0]["broken"].toInt(), failed.size());
    }

    void goalsAreCountedAndSearched() {
        folder_.write(
            "keep.recipe",
            "{\"generator\": \"rooms\", \"goals\": ["
            "{\"name\": \"big maze\", \"targets\": {\"room_count\": \"18..\", \"loops\": \"2..\"}},"
            "{\"name\": \"big\", \"targets\": {\"room_count\": \"18..\"}}]}");
        const QString source = "keep.recipe --seeds 1..100 ";
        const QList<Row> all = rowsOf(sweep(source + "-o -").out);
        const QJsonDocument maze = sweep(source + "--goal \"big maze\" --json").json();
        QCOMPARE(maze["matches"].toArray(), seedsOf(all, isBoth));
        QCOMPARE(maze["goals"]["big"]["share"].toDouble(), seedsOf(all, isLarge).size() / 100.0);
        QCOMPARE(sweep(source + "--goal big --where loops>=2||seed>999 --json").json()["matches"],
                 maze["matches"]);
        VERIFY_CONTAINS(sweep(source).out, "'big maze': loops >= 2 && room_count >= 18");
        VERIFY_CONTAINS(sweep(source + "--goal bigmaze").err, "Did you mean 'big maze'?");
    }

    void shardsUnderGnuParallelGiveTheSameTable_data() {
        QTest::addColumn<QString>("arguments");
        QTest::newRow("uneven") << "jigsaw --seeds 1..1003";
        QTest::newRow("filtered") << "rooms --seeds 1..500 --where 'loops >= 2'";
        QTest::newRow("failing") << QString(shaky) + " --seeds 1..100";
        QTest::newRow("more shards than seeds")
            << "streams --seeds 18446744073709551613..18446744073709551615";
    }

    void shardsUnderGnuParallelGiveTheSameTable() {
        QVERIFY2(!QStandardPaths::findExecutable("parallel").isEmpty(), "./dev test installs it");
        QFETCH(QString, arguments);
        const QString command = "seedscope sweep " + arguments + " -o -";
        const QByteArray whole = shell(command).out;
        QVERIFY(whole.count('\n') > 3);
        QCOMPARE(shell("seq 7 | parallel -kq " + command +
                       " --threads 1 --shard {}/7 | awk 'NR == 1 || !/^seed,/'")
                     .out,
                 whole);
    }

    void allSeedsCanBeSharded() {
        const Finished half =
            sweep(QString("streams --shard 2/2 --limit 1 -o - --seeds ") + allSeeds);
        QCOMPARE(rowsOf(half.out)[0]["seed"], "9223372036854775808");
        const Finished empty = sweep("streams --seeds 1..2 --shard 3/3 --where seed>0 --json");
        QCOMPARE(empty.status, 0);
        QCOMPARE(empty.json()["seeds"].toInt(-1), 0);
    }

    void anInterruptedSweepKeepsItsRowsAndGoesOn() {
        for (const int signal : {SIGINT, SIGTERM}) {
            const Finished stopped = interrupt(
                QString("rooms -o part.csv --where 'loops>=0' --json --seeds ") + allSeeds, signal,
                1);
            QCOMPARE(stopped.status, 130);
            QVERIFY(drafts().empty());
            const int done = stopped.json()["seeds"].toInt();
            QVERIFY(stopped.json()["interrupted"].toBool());
            QCOMPARE(stopped.json()["matches"].toArray().size(), done);
            QCOMPARE(bytesOf(folder_.filePath("part.csv")),
                     sweep(QString("rooms -o - --seeds 0..%1").arg(done - 1)).out);
            VERIFY_CONTAINS(stopped.err, QString("--seeds %1..18446744073709551615").arg(done));
            VERIFY_CONTAINS(stopped.err,
                            signal == SIGINT ? "part.csv holds" : "part.csv was replaced");
        }
    }

    void anInterruptionWithoutRowsLeavesTheOldFile() {
        const QString old = folder_.write("old.csv", "an earlier sweep");
        const Finished stopped =
            interrupt(QString("rooms -o old.csv --where failed --seeds ") + allSeeds, SIGINT, 0);
        QCOMPARE(stopped.status, 130);
        QCOMPARE(bytesOf(old), "an earlier sweep");
        QVERIFY(drafts().empty());
        VERIFY_CONTAINS(stopped.err, "old.csv is as it was");
    }

    void outputThatCannotBeWrittenEndsTheSweep() {
        const QString endless = QString("seedscope sweep streams --seeds ") + allSeeds;
        const QString old = folder_.write("full.csv", "an earlier sweep");
        const Finished full =
            shell("ulimit -f 16; " + endless + " --where 'seed>0' -o full.csv --json");
        QCOMPARE(full.status, 2);
        VERIFY_CONTAINS(full.json()["error"].toString(), "cannot write full.csv");
        QCOMPARE(bytesOf(old), "an earlier sweep");
        QVERIFY(drafts().empty());
        QCOMPARE(shell(endless + " -o - > /dev/full").status, 2);
        QCOMPARE(shell(endless + " -o - | head -3").out.count('\n'), 3);
    }

    void theBarIsOnlyForATerminal() {
        const QString command = QString("seedscope sweep rooms --seeds ") + allSeeds;
        QProcess terminal;
        start(terminal, "exec script -qec 'exec " + command + "' /dev/null");
        QByteArray shown;
        QTRY_VERIFY_WITH_TIMEOUT(
            shown.append(terminal.readAllStandardOutput()).contains("/s, over a year left"), 60000);
        terminal.write("\x03");
        const Finished stopped = finish(terminal);
        QCOMPARE(stopped.status, 130);
        VERIFY_CONTAINS(stopped.out, "Interrupted after");
        QCOMPARE(sweep("jigsaw --seeds 1..8000 --threads 1").err, "");
    }

    void badInputIsNamed_data() {
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* options, const char* expected) {
            QTest::newRow(options) << expected;
        };
        add("--where lops>1", "Did you mean 'loops'?");
        add("--assert unreachable=", "--assert");
        add("--goal short", "no goals");
        add("--shard 0/4", "from 1/4 to 4/4");
        add("--shard 5/4", "no shard 5 of 4");
        add("--shard 1/0", "as in 2/8");
        add("--shard 3", "as in 2/8");
        add("--limit 0", "1 or more");
        add("--limit -1", "1 or more");
        add("-o -", "both need standard output");
        add("-o no/such.csv", "cannot write no/such.csv");
    }

    void badInputIsNamed() {
        QFETCH(QString, expected);
        const Finished refused =
            sweep(QString("rooms --json --seeds %1 %2").arg(allSeeds, QTest::currentDataTag()));
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.json()["error"].toString(), expected);
    }
};

SEEDSCOPE_TEST(sweep_command_test, SweepCommandTest)
#include "sweep_command_test.moc"

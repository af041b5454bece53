#include "tests/capture/comparing.h"
#include "tests/capture/random_stream.h"
#include "tests/netdebug/fake_peer.h"
#include "tests/netdebug/streams.h"
#include "tests/support/command_line.h"

#include <csignal>
#include <sys/resource.h>

namespace seedscope::test {
namespace {

/// The real program, listening, and a peer that has dialled it.
struct Listener {
    explicit Listener(const Scratch& scratch, const QStringList& more = {},
                      rlim_t largestFile = RLIM_INFINITY) {
        process.setChildProcessModifier([largestFile] {
            const rlimit limit{largestFile, largestFile};
            setrlimit(RLIMIT_FSIZE, &limit);
        });
        process.setWorkingDirectory(scratch.folder());
        process.start(program("seedscope"),
                      QStringList{"record", "--listen", "0", "-o", "run.seedcap"} + more);
        if (says("WebSocket")) {
            peer.dial(
                must(PeerAddress::parse(news.section(' ', 2).section('\n', 0, 0).toStdString())));
        }
    }

    bool says(const QString& words) {
        return QTest::qWaitFor(
            [&] { return (news += process.readAllStandardError()).contains(words); }, 30'000);
    }

    int endWith(int signal) {
        kill(static_cast<pid_t>(process.processId()), signal);
        process.waitForFinished();
        return process.exitCode();
    }

    QProcess process;
    QString news;
    FakePeer peer;
};

std::int64_t linesSaved(const Scratch& scratch) {
    const auto trace = opened(scratch.path("run.seedcap"));
    return trace->peers().empty() ? 0 : trace->peers().begin()->second.lines;
}

} // namespace

class RecordCommandTest : public QObject {
    Q_OBJECT

private slots:
    void whatWasSentIsThereAfterAnySignal() {
        for (const int signal : {SIGKILL, SIGTERM, SIGINT}) {
            const Scratch scratch;
            const std::string sent = randomStream(signal, 200);
            Listener listener(scratch, {"--token", "sesame"});
            listener.peer.send(authLine("sesame") + sent + authLine("sesame").substr(1));
            QTRY_COMPARE_WITH_TIMEOUT(linesSaved(scratch), 201, 30'000);
            const int status = listener.endWith(signal);
            QVERIFY(signal == SIGKILL || status == 0);
            QCOMPARE(runCli({"export", "run.seedcap", "-o", "out"}, scratch.folder()).status, 0);
            VERIFY_NO(differenceOfStreams(sent, scratch.read("out/p1.jsonl")));
            const auto trace = opened(scratch.path("run.seedcap"));
            QVERIFY(peerCalled(*trace, "p1").problems.at(0).cause.find("sesame") ==
                    std::string::npos);
        }
    }

    void aFullDiskIsReportedAndCostsOnlyWhatDidNotFit() {
        const Scratch scratch;
        const std::string sent = randomStream(1, 3000);
        const std::size_t start = randomStream(1, 100).size();
        Listener listener(scratch, {}, 100'000);
        listener.peer.send(sent.substr(0, start));
        QTRY_COMPARE_WITH_TIMEOUT(linesSaved(scratch), 100, 30'000);
        listener.peer.send(sent.substr(start));
        QVERIFY(listener.says("cannot write run.seedcap"));
        QVERIFY(listener.peer.connected());
        QCOMPARE(listener.endWith(SIGTERM), 2);
        QCOMPARE(runCli({"export", "run.seedcap", "-o", "."}, scratch.folder()).status, 0);
        const std::string saved = scratch.read("p1.jsonl");
        const auto lines = static_cast<int>(std::ranges::count(saved, '\n'));
        QVERIFY(lines >= 100 && lines < 3000);
        VERIFY_NO(differenceOfStreams(randomStream(1, lines), saved));
    }

    void badLinesAreShownByNumberAndCostNoOthers() {
        const std::string one = "{\"id\":1,\"p\":[0,0]}";
        const std::string good = frameLine(2, one);
        const Scratch scratch;
        const auto input = scratch.write(
            "in.jsonl", "\xef\xbb\xbf" + helloLine("client", "p1") + frameLine(1, one) + "\r\n" +
                            "oops\n" + frameLine(1, "{\"id\":1,\"p\":[NaN,0]}") +
                            frameLine(1, one + "," + one) + frameLine(0.5, one) +
                            frameLine(1e9, one) + std::string(protocol::longestLine + 1, 'x') +
                            "\n" + good + good.substr(0, 20));
        const Finished run =
            runCli({"record", input.c_str(), "-o", "run.seedcap", "--json"}, scratch.folder());
        QCOMPARE(run.status, 0);
        const QJsonValue peer = run.json()["peers"][0];
        QVERIFY(peer["frames"] == 2 && peer["skipped"] == 7);
        int index = 0;
        for (const auto& [line, cause] : std::map<int, QString>{{4, "not JSON"},
                                                                {5, "NaN"},
                                                                {6, "twice"},
                                                                {7, "backwards"},
                                                                {8, "leapt"},
                                                                {9, "16 MiB"},
                                                                {11, "not JSON"}}) {
            QCOMPARE(peer["problems"][index]["line"].toInt(), line);
            VERIFY_CONTAINS(peer["problems"][index++]["cause"].toString(), cause);
        }
        VERIFY_CONTAINS(
            runCli({"record", input.c_str(), "-o", "run.seedcap"}, scratch.folder()).out,
            "line 4: not JSON");
        const auto typo =
            scratch.write("typo.jsonl", helloLine("client", "p1") + messageLine("Frame", 1));
        VERIFY_CONTAINS(runCli({"record", typo.c_str(), "-o", "run.seedcap"}, scratch.folder()).out,
                        "1 of an unknown type");
    }

    void namesStayInTheFolderAndApart() {
        const Scratch scratch;
        std::string sent;
        for (const char* name : {"../../up", "/etc/x", "P1", "p1", "p1_2", "a/b", "a:b", "..",
                                 "NUL", "-rf", "\\u0000"}) {
            sent += helloLine("client", name);
        }
        QCOMPARE(
            runCli({"export", scratch.record(sent).c_str(), "-o", "out"}, scratch.folder()).status,
            0);
        const QStringList expected{"P1",  "_",   "_NUL",  "__2",  "_etc_x", "_rf",
                                   "_up", "a_b", "a_b_2", "p1_2", "p1_2_2"};
        QStringList found = QDir(scratch.folder() + "/out").entryList(QDir::Files | QDir::Hidden);
        found.replaceInStrings(".jsonl", "").sort();
        QCOMPARE(found, expected);
    }

    void aRunThatFailsOrGetsNothingLeavesTheOldFile() {
        const Scratch scratch;
        const QString old = scratch.write("run.seedcap", "old").c_str();
        const QString good = scratch.write("good.jsonl", MadeUpGame().server()).c_str();
        const QString bad = scratch.write("bad.jsonl", frameLine(0, "")).c_str();
        const std::vector<std::pair<QStringList, QString>> refusals{
            {{good, bad}, "bad.jsonl: a stream must open with 'hello'"},
            {{old}, "is a recording"},
            {{}, "nothing to record"},
            {{good, "--budget", "lots"}, "'lots' is not a size"},
            {{"--listen", "http"}, "port"}};
        for (const auto& [arguments, message] : refusals) {
            const Finished run = runCli(QStringList{"record", "-o", old} + arguments);
            QCOMPARE(run.status, 2);
            VERIFY_CONTAINS(run.err, message);
        }
        VERIFY_CONTAINS(runCli({"record", good, "-o", good}).err, "ends in .seedcap");
        VERIFY_CONTAINS(runCli({"record", "--listen", "0", "--seconds", "0.1", "-o", old}).out,
                        "Nothing arrived");
        QCOMPARE(scratch.read("run.seedcap"), "old");
        QCOMPARE(QDir(scratch.folder()).entryList(QDir::Files | QDir::Hidden).size(), 3);
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(record_command_test, seedscope::test::RecordCommandTest)
#include "record_command_test.moc"

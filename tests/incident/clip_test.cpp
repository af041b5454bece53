#include "netdebug/capture/open_trace.h"
#include "netdebug/capture/recorder.h"
#include "netdebug/incident/clipper.h"
#include "tests/capture/random_stream.h"
#include "tests/incident/games.h"

#include <QImage>

#include <future>
#include <random>

namespace seedscope::test {
namespace {

Capture clip(const OpenedRun& run, TimeSpan range, const std::filesystem::path& file) {
    return must(Clipper(*run.trace, Monitor(), run.store, 1).write({}, range, {}, file));
}

QStringList causesIn(const QJsonDocument& json) {
    QStringList causes;
    for (const auto& finding : json["findings"].toArray()) {
        causes << finding.toObject()["cause"].toString();
    }
    return causes;
}

} // namespace

class ClipTest : public QObject {
    Q_OBJECT

private slots:
    void everyMomentOfAnyRangeIsAsInTheOriginal() {
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            const Scratch scratch;
            const auto file = scratch.record(randomStream(seed, 900));
            const OpenedRun run = must(openRun({&file, 1}));
            const Peer& whole = peerCalled(*run.trace, "p1");
            std::mt19937_64 random(seed);
            const auto anyTime = [&] {
                return spanOfFrames(whole).to * double(random() % 1001) / 1000;
            };
            const auto [from, to] = std::minmax({anyTime(), anyTime()});
            clip(run, {from, to}, scratch.path("clip.seedcap"));

            const std::string expected = describedWithin(whole, {from, to});
            const auto clipped = opened(scratch.path("clip.seedcap"), Trace::defaultBudget);
            VERIFY_NO(differenceOfTexts(expected, describedWithin(*clipped->find(1), {from, to})));
            const TimeSpan kept = spanOfFrames(*clipped->find(1));
            QVERIFY(kept.from > from - 3 && kept.to < to + 3);

            must(exportStreams(scratch.path("clip.seedcap"), scratch.path("out")));
            const auto again = opened(scratch.path("out/p1.jsonl"), Trace::defaultBudget);
            QCOMPARE(again->find(1)->problemCount, 0);
            VERIFY_NO(differenceOfTexts(describedWithin(whole, {from, to}, false),
                                        describedWithin(*again->find(1), {from, to}, false)));
        }
    }

    void whatTheBudgetDroppedStillHolds() {
        const Scratch scratch;
        Trace trace;
        const auto recorder = must(Recorder::start(trace, {.budget = 200'000}));
        feed(trace, helloLine("server", "s", ",\"build\":\"b7\"") +
                        messageLine("world", 0, ",'level':'cave'") +
                        frameLine(0, "{\"id\":1,\"p\":[4,5],\"kind\":\"rat\"}"));
        Trace::Stream stream{1};
        std::mt19937_64 random(1);
        protocol::StreamReader reader;
        reader.read(helloLine("server", "s"));
        for (int i = 1; i < 30'000; ++i) {
            const std::string entity =
                fmt::format("{{\"id\":2,\"p\":[0.{},0.{}]}}", random(), random());
            trace.write(stream,
                        reader.read(frameLine(i / 100.0, entity, ",\"partial\":true")).at(0));
        }
        must(recorder->flush());
        trace.refresh();
        QVERIFY(trace.find(1)->dropped.to > 10);
        const Capture capture = must(Clipper(trace, Monitor(), recorder->store(), 1)
                                         .write({}, {298, 299}, {}, scratch.path("c.seedcap")));
        QCOMPARE(capture.incident->peers.at(0).build, "b7");
        const auto clipped = opened(scratch.path("c.seedcap"));
        const Track& track = *clipped->find(1)->track("");
        QCOMPARE(track.worldAt(298)->level, "cave");
        QCOMPARE(track.frames().at(298)->before.traits(0)->kind, "rat");
        QCOMPARE(track.frames().at(298)->position(0).y, 5);
    }

    void aLiveRunIsClippedWhileItGoesOn() {
        const Scratch scratch;
        const std::string stream = MadeUpGame{.seconds = 60}.server();
        std::vector<protocol::Line> lines = protocol::StreamReader().read(stream);
        Trace trace;
        const auto recorder = must(Recorder::start(trace, {}));
        Trace::Stream source;
        std::future<Result<Capture>> written;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            trace.write(source, std::move(lines[i]));
            if (i == 301) {
                written =
                    std::async([&, clipper = Clipper(trace, Monitor(), recorder->store(), 1)] {
                        return clipper.write({}, {5, 50}, {}, scratch.path("c.seedcap"));
                    });
            }
        }
        QCOMPARE(must(written.get()).incident->to, 10);
        const auto clipped = opened(scratch.path("c.seedcap"));
        QCOMPARE(spanOfFrames(*clipped->find(1)).to, 10);
        VERIFY_NO(differenceOfTexts(describedWithin(*trace.find(1), {5, 10}),
                                    describedWithin(*clipped->find(1), {5, 10})));
    }

    void theClipIsDiagnosedAsTheOriginal_data() {
        QTest::addColumn<double>("epochError");
        QTest::newRow("right clock") << 0.0;
        QTest::newRow("wrong clock") << 9.0;
        QTest::newRow("no clock") << qQNaN();
    }

    void theClipIsDiagnosedAsTheOriginal() {
        QFETCH(double, epochError);
        const Scratch scratch;
        MadeUpGame game = gameWithLostUpdate(120, 90);
        game.epochError = std::isnan(epochError) ? std::nullopt : std::optional(epochError);
        const Finished made =
            runOn(scratch, game.server(), game.client(),
                  "clip --from 82 --to 98 --note <b>look</b> --json -o c.seedcap");
        QVERIFY2(made.status == 0, qPrintable(made.err));
        QCOMPARE(causesIn(made.json()), QStringList{"lost-update"});
        const QJsonDocument judged =
            runCli({"diagnose", "c.seedcap", "--json"}, scratch.folder()).json();
        QCOMPARE(causesIn(judged), QStringList{"lost-update"});
        QVERIFY(!judged.toJson().contains("whole run"));

        const auto clipped = opened(scratch.path("c.seedcap"));
        const TimeSpan shown = spanOfFrames(peerCalled(*clipped, "p1"));
        QVERIFY(shown.from < 581 && shown.from > 579 && shown.to > 598.15 && shown.to < 600);
        const Capture capture = must(readCapture(scratch.path("c.seedcap")));
        QCOMPARE(capture.note, "<b>look</b>");
        QVERIFY(*capture.view.time > 90 && capture.view.pin);
        QCOMPARE(QImage::fromData(QByteArray::fromStdString(capture.screenshot)).width(), 1280);
    }

    void aFaultFromBeforeTheClipKeepsItsCause() {
        const Scratch scratch;
        const MadeUpGame game = gameWithLostUpdate(30, 10);
        QCOMPARE(runOn(scratch, game.server(), game.client(), "clip --from 20 --to 28 -o c.seedcap")
                     .status,
                 0);
        const Finished judged = runCli({"diagnose", "c.seedcap", "--json"}, scratch.folder());
        QCOMPARE(causesIn(judged.json()), QStringList{"lost-update"});
        VERIFY_CONTAINS(judged.out, "began before this clip");
    }

    void aRestartedPeerKeepsItsSeatAndLeavesItsEarlierRunOut() {
        const Scratch scratch;
        const auto runOf = [](const char* name, int epoch) {
            return helloLine("client", name, fmt::format(",\"epoch\":{}", 1'800'000'000 + epoch)) +
                   frameLine(0, "") + frameLine(4, "");
        };
        const std::array files{scratch.write("s.jsonl", MadeUpGame{.seconds = 30}.server()),
                               scratch.write("a.jsonl", runOf("early", 0)),
                               scratch.write("b.jsonl", runOf("b", 0) + runOf("b", 20))};
        const Capture capture = clip(must(openRun(files)), {19, 25}, scratch.path("c.seedcap"));
        QCOMPARE(capture.incident->peers.size(), 2);
        const auto clipped = opened(scratch.path("c.seedcap"));
        QCOMPARE(clipped->peers().size(), 2);
        QCOMPARE(peerCalled(*clipped, "b (2)").seat, 1);
    }

    void badRequestsAreRefusedAndCostNothing() {
        const Scratch scratch;
        std::ignore = scratch.record(MadeUpGame().server());
        const std::string before = scratch.read("run.seedcap");
        const std::pair<const char*, const char*> cases[] = {
            {"--from 3 --to 2 -o c.seedcap", "must be before"},
            {"--from 30 --to 40 -o c.seedcap", "runs from 0.00 to 6.00 s"},
            {"--from 1 --to 2 -o c.png", "ends in .seedcap"},
            {"--from 1 --to 2 -o run.seedcap", "the recording itself"},
            {"--from 1 --to 2 -o absent/c.seedcap", "absent/c.seedcap"},
            {"--from 1 --to 2 --server sever -o c.seedcap", "Did you mean 'server'"}};
        for (const auto& [options, words] : cases) {
            const Finished done = runCli(
                QProcess::splitCommand(QString("clip run.seedcap ") + options), scratch.folder());
            QCOMPARE(done.status, 2);
            VERIFY_CONTAINS(done.err, words);
        }
        QCOMPARE(QDir(scratch.folder()).entryList(QDir::Files | QDir::Hidden), {"run.seedcap"});
        QVERIFY(scratch.read("run.seedcap") == before);
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(clip_test, seedscope::test::ClipTest)
#include "clip_test.moc"

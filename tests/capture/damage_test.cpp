#include "netdebug/capture/capture_file.h"
#include "netdebug/capture/export.h"
#include "netdebug/capture/open_trace.h"
#include "netdebug/capture/replay.h"
#include "tests/capture/comparing.h"
#include "tests/capture/random_stream.h"
#include "tests/netdebug/streams.h"
#include "tests/support/test.h"

#include <random>

namespace seedscope::test {

using namespace capture;

class DamageTest : public QObject {
    Q_OBJECT

    static QString refusalOf(const std::filesystem::path& file) {
        return messageOf(openTrace({&file, 1}));
    }

private slots:
    void aForeignNewerOrCutFileIsRefusedByName() {
        const Scratch scratch;
        const auto file = scratch.record(randomStream(0, 300));
        const std::string bytes = scratch.read("run.seedcap");
        VERIFY_CONTAINS(refusalOf(scratch.write("cut.seedcap", bytes.substr(0, bytes.size() / 2))),
                        "cut.seedcap: it is damaged");
        VERIFY_CONTAINS(refusalOf(scratch.write("empty.seedcap", "")),
                        "empty.seedcap: it is not a Seedscope capture");
        VERIFY_CONTAINS(refusalOf(scratch.path("none.seedcap")), "none.seedcap: No such file");
        VERIFY_CONTAINS(refusalOf(scratch.path("none.jsonl")), "none.jsonl: No such file");
        Database(file, false).script("PRAGMA user_version = 2");
        VERIFY_CONTAINS(refusalOf(file), "run.seedcap: it is from a newer Seedscope");
        Database(file, false).script("PRAGMA application_id = 7");
        VERIFY_CONTAINS(refusalOf(file), "not a Seedscope capture");
    }

    void aDamagedChunkReadsAsABreakAndSaysSo() {
        const Scratch scratch;
        const std::string hello = helloLine("client", "p1");
        const std::string entity = "{\"id\":1,\"p\":[0,0]}";
        const auto file =
            scratch.record(hello + frameLine(0, entity) + hello + frameLine(1, entity));
        Database(file, false).script("UPDATE chunks SET motion = substr(motion, 2) WHERE id = 2");
        const auto trace = opened(file);
        const FrameStore& frames = *peerCalled(*trace, "p1").frames("");
        QVERIFY(frames.at(0) && !trace->damage());
        QVERIFY(!frames.at(1) && frames.frame(1).size == 0 && frames.frame(1).afterBreak);
        VERIFY_CONTAINS(trace->damage().value().message.c_str(), "run.seedcap: it is damaged");
        VERIFY_CONTAINS(
            messageOf(exportStreams(file, scratch.write("p1.jsonl", "old").parent_path())),
            "it is damaged");
        QCOMPARE(scratch.read("p1.jsonl"), "old");
    }

    /// A file made on purpose has the right checksums, so the decoder must stand anything too.
    void aChunkThatDoesNotAddUpIsAnErrorAndNoCrash() {
        const Scratch scratch;
        const Passage passage =
            CaptureFile::open(scratch.record(randomStream(2, 60)))->readWhole(1, {true, true});
        Parts<Output> whole{packOutline(passage), packEvents(passage, TextStyle::Columns)};
        packRows(passage, whole[StartsPart], whole[MotionPart]);
        std::mt19937 random(1);
        int refused = 0;
        for (int round = 0; round < 4000; ++round) {
            Parts<Output> parts = whole;
            std::string& bytes = parts[random() % parts.size()].bytes;
            bytes.at(random() % bytes.size()) = static_cast<char>(random());
            const auto read = [&parts] {
                Passage broken = unpackOutline(parts[OutlinePart].bytes);
                unpackEvents(parts[EventsPart].bytes, broken);
                unpackRows(parts[StartsPart].bytes, parts[MotionPart].bytes, broken);
                framesOf(broken, "", 1, 3);
                eventsOf(broken, "");
            };
            refused += attempt("read", "it", read) ? 0 : 1;
        }
        QVERIFY2(refused > 400 && refused < 3600, qPrintable(QString::number(refused)));
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(damage_test, seedscope::test::DamageTest)
#include "damage_test.moc"

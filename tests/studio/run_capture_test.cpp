#include "app/studio/debug/debug_workspace.h"
#include "app/studio/explore/explore_workspace.h"
#include "genlib/core/files.h"
#include "tests/netdebug/streams.h"
#include "tests/studio/tester.h"

#include <QCheckBox>
#include <QComboBox>

using namespace seedscope;
using namespace seedscope::test;

namespace {

/// The window with both Design and Debug in it.
struct BothJobs : Tester {
    BothJobs() : Tester("streams"), debug(new DebugWorkspace(program("seedscope-sandbox"))) {
        window.addWorkspace(debug);
    }

    void show(const QString& file) {
        must(window.open({file}));
        await([this] { return !debug->isBusyWithFiles(); }, "the run did not open");
    }

    DebugWorkspace* debug;
};

} // namespace

/// The capture key, while Debug has a run.
class RunCaptureTest : public QObject {
    Q_OBJECT

    /// A folder of streams, in which a client loses an update after 20 seconds.
    QString saveGame() {
        const MadeUpGame game = {
            .shown = [](int id,
                        double t) { return wander(id, t) + Vec3{id == 2 && t > 20 ? 3.0 : 0, 0}; },
            .seconds = 40};
        home_->write("run/server.jsonl", QByteArray::fromStdString(game.server()));
        home_->write("run/client.jsonl", QByteArray::fromStdString(game.client("ann")));
        return home_->filePath("run");
    }

    std::optional<UserHome> home_;

private slots:
    void init() { home_.emplace(); }

    void theWindowFitsASmallScreenWhileAGameIsRecorded() {
        BothJobs tester;
        tester.window.addWorkspace(new ExploreWorkspace(*tester.design));
        tester.find<QAction>("debug.demo")->trigger();
        tester.press(Qt::Key_2, Qt::ControlModifier);
        BothJobs::await(
            [&] {
                return tester.find("stage")->isVisible() && tester.find("recording")->isVisible();
            },
            "the demo did not run");
        QCoreApplication::processEvents();
        QVERIFY(tester.window.minimumSizeHint().width() <= 1280);
    }

    void aDesyncOpensInDebugAndLeavesDesignAlone() {
        Folder mail;
        const QString bug = mail.filePath("bug.seedcap");
        double moment = 0;
        {
            BothJobs tester;
            tester.show(saveGame());
            moment = tester.debug->transport().cursor();
            const Capture first = readBack(tester.shoot());
            QVERIFY(!first.seed);
            QVERIFY(!first.incident->findings.empty());
            QVERIFY(QFileInfo(tester.written())
                        .fileName()
                        .startsWith(first.incident->findings[0].cause.c_str()));

            tester.find<QComboBox>("capture.seconds")->setCurrentIndex(0);
            tester.find<QCheckBox>("capture.names")->setChecked(false);
            const Capture second = readBack(tester.written());
            QVERIFY(second.incident->to - second.incident->from < 6);
            QCOMPARE(std::ranges::count(first.incident->peers, "ann", &CapturedPeer::name), 1);
            QCOMPARE(std::ranges::count(second.incident->peers, "ann", &CapturedPeer::name), 0);
            QVERIFY(second.screenshot != first.screenshot);
            tester.answerOnSheet("capture.saveAs", bug);
            tester.awaitClosing();
        }
        home_.emplace();

        BothJobs colleague;
        colleague.show(bug);
        QVERIFY(colleague.debug->isVisible());
        QCOMPARE(colleague.debug->transport().cursor(), moment);
        QVERIFY(!colleague.design->document().origin());
    }

    void aCaptureOfBothOpensWhereItWasMade() {
        BothJobs tester;
        tester.show(saveGame());
        const QString ofRun = tester.shoot();
        tester.find<QCheckBox>("capture.seed")->setChecked(true);
        tester.finish();
        tester.press(Qt::Key_1, Qt::ControlModifier);
        const QString ofSeed = tester.shoot();
        tester.finish();
        for (const QString& file : {ofRun, ofSeed}) {
            QVERIFY(readBack(file).seed && must(hasStreams(file.toStdString())));
            tester.show(file);
            QCOMPARE(tester.debug->isVisible(), file == ofRun);
        }

        tester.shoot();
        tester.find<QCheckBox>("capture.streams")->setChecked(false);
        QVERIFY(!must(hasStreams(tester.written().toStdString())));
        QVERIFY(!readBack(tester.written()).incident);
    }
};

SEEDSCOPE_TEST(run_capture_test, RunCaptureTest)
#include "run_capture_test.moc"

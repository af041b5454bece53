#include "app/studio/capture/draft.h"
#include "netdebug/capture/open_trace.h"
#include "tests/debug/debug_window.h"
#include "tests/support/command_line.h"

#include <QAction>
#include <QBuffer>

#include <csignal>
#include <future>

namespace seedscope::test {
namespace {

MadeUpGame gameWithLostUpdate() {
    return {.shown = [](int id,
                        double t) { return wander(id, t) + Vec3{id == 2 && t > 20 ? 3.0 : 0, 0}; },
            .seconds = 40};
}

CaptureDraft draftOf(const DebugWindow& studio, bool isCurrent = true) {
    CaptureDraft draft;
    studio.workspace->addTo(draft, isCurrent);
    return draft;
}

/// On another thread, as the studio does.
Capture write(const CaptureDraft& draft, const StreamChoices& choices, const QString& file) {
    return must(std::async(std::launch::async, draft.streams->write, draft.capture, choices,
                           file.toStdString())
                    .get());
}

void openCapture(DebugWindow& studio, const QString& file) {
    must(studio.window.open({file}));
    DebugWindow::waitFor([&] { return !studio.workspace->isBusyWithFiles(); });
}

/// Without the row of buttons at its top, since an opened capture follows no entity.
QImage canvasOf(const DebugWindow& studio) {
    return studio.world().grab(studio.world().rect().adjusted(0, 60, 0, 0)).toImage();
}

/// Once the level has loaded and the camera has come to rest.
QImage settledPicture(const DebugWindow& studio) {
    QImage last;
    DebugWindow::waitFor([&] {
        QTest::qWait(150);
        const QImage now = canvasOf(studio);
        return std::exchange(last, now) == now &&
               (!studio.scene().world || studio.world().level().picture);
    });
    return last;
}

void seek(const DebugWindow& studio, double t) {
    emit studio.timeline().sought(t);
    DebugWindow::waitFor([&] { return studio.scene().t == t; });
}

/// A process of the sandbox, whose probe the studio dials.
struct Sandbox {
    Sandbox(DebugWindow& studio, const QString& command) {
        process.start(program("seedscope-sandbox"),
                      QProcess::splitCommand(command + " --probe-listen 0 --until-stdin-closes"));
        DebugWindow::waitFor([this] { return (said += process.readAll()).contains("probe "); });
        must(studio.workspace->session().attach(after("probe ")));
    }

    ~Sandbox() {
        process.kill();
        process.waitForFinished();
    }

    [[nodiscard]] QString after(const QString& word) const {
        return said.section(word, 1).section('\n', 0, 0);
    }

    void freeze(int milliseconds) const {
        kill(static_cast<pid_t>(process.processId()), SIGSTOP);
        QTest::qWait(milliseconds);
        kill(static_cast<pid_t>(process.processId()), SIGCONT);
    }

    QProcess process;
    QString said;
};

} // namespace

class CaptureTest : public QObject {
    Q_OBJECT

private slots:
    void aStallInTheSandboxLooksTheSameWithItsSourcesGone() {
        const QTemporaryDir outbox;
        const QString file = outbox.filePath("stall.seedcap");
        QImage seen;
        double moment = 0;
        {
            DebugWindow studio;
            const Sandbox server(studio, "serve --port 0");
            const Sandbox bot(studio, "bot --name ann --lag 80 --server " + server.after("game "));
            const Monitor& monitor = studio.workspace->session().monitor();
            DebugWindow::waitFor([&] {
                return std::ranges::any_of(
                    studio.workspace->session().trace().peers(), [&](const auto& each) {
                        const Comparison* pair = monitor.comparison(each.first);
                        return pair != nullptr && pair->seconds > 2;
                    });
            });
            bot.freeze(900);
            DebugWindow::waitFor([&] {
                return std::ranges::count(monitor.findings(), Cause::Stall, &Finding::cause) > 0;
            });
            studio.press(Qt::Key_N);
            seek(studio, moment = studio.transport().extent().to - 0.2);
            studio.world().zoomBy(2, {400, 300});
            QTest::mouseClick(&studio.world(), Qt::RightButton, {}, {500, 260});
            settledPicture(studio);
            CaptureDraft draft = draftOf(studio);
            seen = canvasOf(studio);
            draft.capture.note = "<i>froze</i> at the door";
            write(draft, {}, file);
            studio.workspace->session().close();
            QVERIFY(QDir(studio.home.filePath("data")).removeRecursively());
        }
        DebugWindow studio;
        openCapture(studio, file);
        QCOMPARE(studio.cursor(), moment);
        QCOMPARE(studio.transport().state(), Transport::State::Paused);
        QCOMPARE(settledPicture(studio), seen);
        VERIFY_CONTAINS(studio.text("incident"), "<i>froze</i> at the door");
        VERIFY_CONTAINS(studio.text("findings"), "ann froze");
        VERIFY_CONTAINS(runCli({"diagnose", file}).out, "stall");

        studio.press(Qt::Key_Home);
        studio.press(Qt::Key_L);
        studio.click("Back to the Captured Moment");
        QCOMPARE(settledPicture(studio), seen);
    }

    void aClipTooShortToDiagnoseStillHasItsFindingAndPicture_data() {
        QTest::addColumn<bool>("drifts");
        QTest::newRow("not found again") << true;
        QTest::newRow("taken for an offset") << false;
    }

    void aClipTooShortToDiagnoseStillHasItsFindingAndPicture() {
        QFETCH(bool, drifts);
        const MadeUpGame game =
            drifts ? MadeUpGame{.shown = [](int id, double t) { return wander(id, 0.99 * t); },
                                .seconds = 40}
                   : gameWithLostUpdate();
        const QTemporaryDir outbox;
        QImage seen;
        {
            DebugWindow studio;
            studio.open({game.server(), game.client()});
            QVERIFY(!draftOf(studio).streams->hasRange);
            studio.showTab(SideTabs::Layers);
            studio.click("Names");
            seek(studio, 30.25);
            seen = settledPicture(studio);
            write(draftOf(studio), {0.1}, outbox.filePath("c.seedcap"));
        }
        DebugWindow studio;
        openCapture(studio, outbox.filePath("c.seedcap"));
        QCOMPARE(settledPicture(studio), seen);
        VERIFY_CONTAINS(studio.text("findings"), drifts ? "found in the whole run" : "Lost update");
        QCOMPARE(studio.workspace->session().findings().size(), 1);
        QCOMPARE(draftOf(studio).streams->describe({}).findings.back().cause,
                 drifts ? "clock-drift" : "lost-update");
    }

    void theOfferIsFixedAtTheKeyPressAndOutlivesTheRun() {
        DebugWindow studio;
        QVERIFY(!draftOf(studio).streams);
        studio.workspace->hide();
        FakePeer& server = studio.connectPeer(MadeUpGame{.seconds = 12}.server());
        const auto reaches = [&](double t) {
            const Peer* peer = studio.workspace->session().trace().find(1);
            return peer != nullptr && peer->frames("") != nullptr &&
                   peer->frames("")->lastTime() == t;
        };
        DebugWindow::waitFor([&] { return reaches(12); });
        const CaptureDraft draft = draftOf(studio, false);
        QVERIFY(!draft.capture.view.time);
        server.send(frameLine(13, ""));
        DebugWindow::waitFor([&] { return reaches(13); });
        studio.workspace->session().close();
        const Capture capture = write(draft, {5}, studio.folder.filePath("c.seedcap"));
        QCOMPARE(capture.incident->from, 7);
        QCOMPARE(capture.incident->to, 12);

        studio.workspace->show();
        openCapture(studio, studio.folder.filePath("c.seedcap"));
        QCOMPARE(studio.cursor(), 12);
        QCOMPARE(studio.transport().extent().to, 12);
    }

    void clipRangeCapturesTheLoop() {
        DebugWindow studio;
        studio.open({gameWithLostUpdate().server(), gameWithLostUpdate().client()});
        emit studio.timeline().loopDrawn({4, 9});
        studio.workspace->disconnect(&studio.window);
        CaptureDraft draft;
        connect(studio.workspace, &Workspace::wantsCapture, [&] { draft = draftOf(studio); });
        studio.press(Qt::Key_K, Qt::ControlModifier);
        QVERIFY(draft.streams && draft.streams->hasRange);
        const Incident incident = draft.streams->describe({});
        QCOMPARE(incident.from, 4);
        QCOMPARE(incident.to, 9);
        QVERIFY(incident.findings.empty());
        QCOMPARE(*draft.capture.view.time, 6.5);
    }

    void withoutNamesThePictureDoesNotDependOnThem() {
        std::vector<std::string> pictures;
        for (const char* name : {"marjorie", "bartholomew"}) {
            DebugWindow studio;
            studio.open({MadeUpGame().server(), MadeUpGame().client(name)});
            const QString file = studio.folder.filePath("c.seedcap");
            CaptureDraft draft = draftOf(studio);
            QVERIFY(write(draft, {.peerNames = false}, file).screenshot.empty());
            QBuffer png;
            studio.window.grab().save(&png, "PNG");
            draft.capture.screenshot = png.data().toStdString();
            const auto widthOf = [](const std::string& bytes) {
                return QImage::fromData(QByteArray::fromStdString(bytes)).width();
            };
            QCOMPARE(widthOf(write(draft, {}, file).screenshot), studio.window.width());
            pictures.push_back(write(draft, {.peerNames = false}, file).screenshot);
            QCOMPARE(widthOf(pictures.back()), studio.world().width());
        }
        QVERIFY(pictures[0] == pictures[1]);
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(capture_test, seedscope::test::CaptureTest)
#include "capture_test.moc"

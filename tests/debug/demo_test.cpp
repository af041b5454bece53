#include "tests/debug/debug_window.h"

#include <csignal>

namespace seedscope::test {

class DemoTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 60'000;

    static QList<qint64> processesOf(const DebugWindow& ui) {
        QList<qint64> ids;
        for (const QProcess* process : ui.workspace->session().findChildren<QProcess*>()) {
            ids << process->processId();
        }
        return ids;
    }

    static bool alive(qint64 id) { return ::kill(static_cast<pid_t>(id), 0) == 0; }

    static std::optional<double> lagOf(const DebugWindow& ui, const char* bot) {
        const DebugSession& session = ui.workspace->session();
        const Alignment* alignment =
            session.monitor().alignment(peerCalled(session.trace(), bot).id);
        const bool pinged = alignment != nullptr && alignment->clock.basis == ClockBasis::Ping;
        return pinged ? alignment->lag(protocol::Mode::Interpolated) : std::nullopt;
    }

    static void startDemo(const DebugWindow& ui) {
        ui.click("Start demo");
        QTRY_COMPARE_WITH_TIMEOUT(ui.workspace->session().trace().peers().size(), 5U, patience);
    }

private slots:
    void runsAGameThatFillsTheWorkspaceAndStopsIt() {
        const DebugWindow ui;
        startDemo(ui);
        QTRY_VERIFY_WITH_TIMEOUT(
            lagOf(ui, "lan") && lagOf(ui, "overseas") > *lagOf(ui, "lan") + 0.1, patience);
        QTRY_VERIFY_WITH_TIMEOUT(ui.world().level().picture && ui.world().followed(), patience);
        QTRY_VERIFY_WITH_TIMEOUT(ui.scene().peers.size() == 3 && ui.longestError() > 20, patience);
        for (const char* graph : {"roundTrip", "jitter", "loss", "bandwidth", "error"}) {
            QTRY_VERIFY_WITH_TIMEOUT(ui.plot(graph).size() >= 2, patience);
        }
        QVERIFY(!ui.text().contains("skipped"));

        const QList<qint64> processes = processesOf(ui);
        QCOMPARE(std::ranges::count_if(processes, alive), 5);
        ui.click("Stop demo");
        QVERIFY(std::ranges::none_of(processes, alive));
        QTRY_VERIFY(ui.text().contains("The demo runs a small game"));
        startDemo(ui);
    }

    void stopsWithTheWindow() {
        auto ui = std::make_unique<DebugWindow>();
        startDemo(*ui);
        const QList<qint64> processes = processesOf(*ui);
        QCOMPARE(std::ranges::count_if(processes, alive), 5);
        ui.reset();
        QVERIFY(std::ranges::none_of(processes, alive));
    }

    void saysWhenItsServerEnds() {
        const DebugWindow ui;
        startDemo(ui);
        ui.workspace->session().findChild<QProcess*>()->kill();
        QTRY_VERIFY(ui.text().contains("The demo's server has ended"));
        QVERIFY(!ui.workspace->session().demoRunning());
    }

    void saysWhenTheSandboxIsMissing() {
        const QTemporaryDir empty;
        const DebugWindow ui(empty.filePath("seedscope-sandbox"));
        ui.click("Start demo");
        QTRY_VERIFY(ui.text().contains("cannot start " + empty.path()));
        QVERIFY(!ui.workspace->session().demoRunning());
    }

    void theCommandLineAttachesAndRefusesAPortInUse() {
        privateHome();
        QProcess studio;
        FakePeer server;
        FakePeer client;
        const QString taken = QString::fromStdString(server.listen(MadeUpGame().server()).text());
        const QString other = QString::fromStdString(client.listen(MadeUpGame().client()).text());

        studio.start(program("seedscope-studio"), {"--listen", taken});
        QVERIFY(studio.waitForFinished());
        QCOMPARE(studio.exitCode(), 2);
        VERIFY_CONTAINS(studio.readAllStandardError(), taken + ": the port is in use");

        studio.start(program("seedscope-studio"), {"--attach", taken, "--attach", other});
        QTRY_VERIFY_WITH_TIMEOUT(server.connected() && client.connected(), patience);
        studio.kill();
        studio.waitForFinished();
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(demo_test, seedscope::test::DemoTest)
#include "demo_test.moc"

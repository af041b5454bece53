#include "tests/debug/debug_window.h"
#include "widgets/hud/hud.h"

#include <QComboBox>

namespace seedscope::test {

class TimeTest : public QObject {
    Q_OBJECT

    using State = Transport::State;

    std::unique_ptr<DebugWindow> ui_;
    const MadeUpGame game_{.seconds = 20};

    void goTo(const QString& time) { DebugWindow::type(ui_->find<QLineEdit>("time.cursor"), time); }

    /// Whether the canvas has the server's entities where they were at that time.
    [[nodiscard]] bool shows(double t) const {
        const Sighting* entity = ui_->scene().find(4);
        return entity != nullptr && distance(entity->position, game_.truth(4, t)) < 0.005;
    }

private slots:
    void init() { ui_ = std::make_unique<DebugWindow>(); }
    void cleanup() { ui_.reset(); }

    void pausesWhileTheRunGoesOnAndReturnsToLive() {
        FakePeer& server = ui_->connectPeer(game_.server());
        QTRY_VERIFY(shows(20));
        ui_->press(Qt::Key_Space);
        server.send(frameLine(20.1, "{\"id\":4,\"p\":[0,0]}"));
        QTRY_COMPARE(ui_->transport().extent().to, 20.1);
        QVERIFY(ui_->cursor() == 20 && shows(20));
        ui_->click("Live");
        server.send(frameLine(20.2, "{\"id\":4,\"p\":[7,7]}"));
        QTRY_COMPARE(ui_->scene().find(4)->position.x, 7);
        QCOMPARE(ui_->cursor(), 20.2);
    }

    void playThatCatchesUpGoesLive() {
        ui_->connectPeer(game_.server());
        QTRY_VERIFY(shows(20));
        goTo("19.8");
        QCOMPARE(ui_->transport().state(), State::Paused);
        ui_->press(Qt::Key_Space);
        QTRY_COMPARE(ui_->transport().state(), State::Live);
    }

    void stepsByTheServersTicks() {
        ui_->open({game_.server(), game_.client()});
        goTo("5.01 s");
        ui_->press(Qt::Key_Left);
        QCOMPARE(ui_->cursor(), 5.0);
        ui_->press(Qt::Key_Left);
        QCOMPARE(ui_->cursor(), 149 / 30.0);
        goTo("5.01");
        ui_->press(Qt::Key_Right);
        QTRY_VERIFY(shows(151 / 30.0));
        QTRY_COMPARE(ui_->find<QLineEdit>("time.cursor")->text(), "5.033 s");
        ui_->press(Qt::Key_Home);
        ui_->press(Qt::Key_Left);
        QCOMPARE(ui_->cursor(), 0.0);
        goTo("nonsense");
        QCOMPARE(ui_->cursor(), 0.0);
        goTo("1e9");
        QCOMPARE(ui_->cursor(), 20.0);
    }

    void playsAtAnySpeedAndStopsAtTheEndOfAFile() {
        ui_->open({game_.server()});
        DebugWindow::type(ui_->find<QComboBox>("time.speed")->lineEdit(), "37.5");
        QCOMPARE(ui_->transport().speed(), 37.5);
        ui_->press(Qt::Key_Space);
        QTRY_VERIFY(ui_->transport().state() == State::Paused && shows(20));
        ui_->press(Qt::Key_BracketLeft);
        QTRY_COMPARE(ui_->find<QComboBox>("time.speed")->currentText(), "16×");
        ui_->press(Qt::Key_Space);
        QVERIFY(ui_->cursor() < 10);
    }

    void theTransportKeepsTimeAndStaysInItsLoop() {
        Transport transport;
        transport.startOver({10, 70}, false);
        transport.setSpeed(0.25);
        transport.play();
        transport.advance(2);
        QCOMPARE(transport.cursor(), 10.5);
        transport.setLoop(TimeRange{20, 22});
        transport.setSpeed(2);
        transport.play();
        transport.advance(1.25);
        QCOMPARE(transport.cursor(), 20.5);
        // A budget drops the past from under the cursor and the loop.
        transport.setExtent({30, 90}, false);
        QVERIFY(!transport.loop() && transport.cursor() == 30);
    }

    void loopsBetweenTwoKeys() {
        ui_->open({game_.server()});
        goTo("4");
        ui_->press(Qt::Key_I);
        goTo("4.2");
        ui_->press(Qt::Key_O);
        QCOMPARE(ui_->transport().loop(), TimeRange({4, 4.2}));
        ui_->press(Qt::Key_Space);
        int turns = 0;
        double last = 0;
        QVERIFY(QTest::qWaitFor(
            [&] {
                turns += ui_->cursor() < std::exchange(last, ui_->cursor()) ? 1 : 0;
                return turns == 2 || last > 4.2;
            },
            30'000));
        QCOMPARE(turns, 2);
        ui_->press(Qt::Key_R);
        QTRY_VERIFY(ui_->cursor() > 4.3);
    }

    void jumpsBetweenTheMarksOfAllPeers() {
        ui_->open({game_.server() + messageLine("mark", 12, ",'text':'later'"),
                   game_.client() + messageLine("mark", 507, ",'text':'<b>stuck</b> & lost'")});
        ui_->press(Qt::Key_M);
        QVERIFY(std::abs(ui_->cursor() - 7) < 1e-3);
        QTRY_VERIFY(ui_->text("mark").contains("Mark by p1 at 7.0 s\n<b>stuck</b> & lost"));
        for (const QLabel* label : ui_->find<QWidget>("mark")->findChildren<QLabel*>()) {
            QVERIFY(label->text().isEmpty() || label->textFormat() == Qt::PlainText);
        }
        ui_->press(Qt::Key_M);
        ui_->press(Qt::Key_M);
        QCOMPARE(ui_->cursor(), 12.0);
        ui_->press(Qt::Key_M, Qt::ShiftModifier);
        QVERIFY(std::abs(ui_->cursor() - 7) < 1e-3);
        ui_->press(Qt::Key_Right);
        QTRY_VERIFY(!ui_->text("mark").contains("stuck"));
    }

    void jumpsToAHitAndReviewsIt() {
        const std::string hit = ",'id':1,'by':0,'target':3";
        ui_->open({game_.server() + messageLine("hit", 9.1, hit + ",'accepted':true"),
                   game_.client() + messageLine("hit", 509, hit)});
        ui_->press(Qt::Key_H);
        QVERIFY(std::abs(ui_->cursor() - 9) < 1e-3);
        QVERIFY(ui_->world().hit() && ui_->world().hit()->review.accepted == true);
        QCOMPARE(ui_->find<SideTabs>()->currentIndex(), SideTabs::Hits);
    }

    void theHudAndTheGraphsShareTheCursor() {
        std::string client = game_.client();
        for (int t = 0; t < 20; ++t) {
            client += messageLine("counters", 500 + t, fmt::format(",'values':{{'calls':{}}}", t));
            client += messageLine("net", 500 + t, fmt::format(",'rtt':{}", 0.1 + t / 1000.0));
        }
        ui_->open({game_.server(), client});
        ui_->press(Qt::Key_F3);
        QTRY_COMPARE(ui_->plot("roundTrip").size(), 1U);
        auto* graph = ui_->find<TimePlot>("plot.roundTrip");
        QTest::mouseClick(graph, Qt::LeftButton, {}, {qRound(graph->scale().x(13.5)), 70});
        QVERIFY(std::abs(ui_->cursor() - 13.5) < 0.2);
        QTRY_COMPARE(ui_->find<Hud>()->rows().at(1).cells.value(2), "13");
        QCOMPARE(ui_->plot("roundTrip").front().valueAt(ui_->cursor()), 113.0);
        QTRY_VERIFY(shows(ui_->cursor()));

        ui_->press(Qt::Key_Plus, Qt::ControlModifier);
        QVERIFY(ui_->timeline().scale().range.length() < 11);
        QTRY_COMPARE(graph->scale().range, ui_->timeline().scale().range);
    }

    void eachRunOfARestartedServerHasItsOwnTime() {
        ui_->connectPeer(game_.server()).leave();
        QTRY_VERIFY(shows(20) && ui_->workspace->session().ended());
        ui_->connectPeer(helloLine("server", "server", ",\"run\":\"2\"") +
                         frameLine(1, "{\"id\":99,\"p\":[0,0]}"));
        QTRY_VERIFY(ui_->scene().find(99) != nullptr);
        auto* picker = ui_->find<QComboBox>("stage");
        QCOMPARE(picker->currentText(), "run 2");
        QTest::keyClick(picker, Qt::Key_Up);
        QTRY_VERIFY(shows(20));
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(time_test, seedscope::test::TimeTest)
#include "time_test.moc"

#include "tests/debug/debug_window.h"

#include <QBuffer>
#include <QToolTip>

namespace seedscope::test {

class TimelineTest : public QObject {
    Q_OBJECT

    std::unique_ptr<DebugWindow> ui_;

    static std::string frames(double from, double to, double rate = 20) {
        std::string text;
        for (int i = 0; from + i / rate <= to; ++i) {
            text += frameLine(from + i / rate, "{\"id\":1,\"p\":[0,0]}");
        }
        return text;
    }

    [[nodiscard]] QPoint at(double t, std::size_t lane = 0) const {
        return ui_->timeline().areaOf(lane).meter({t, t}).center().toPoint() - QPoint(1, 0);
    }

    [[nodiscard]] TimeRange view() const { return ui_->timeline().scale().range; }
    [[nodiscard]] const Lane& lane(std::size_t index = 0) const {
        return ui_->timeline().lanes().at(index);
    }

    void drag(QPoint from, QPoint to, Qt::MouseButton button, Qt::KeyboardModifiers keys = {}) {
        QTest::mousePress(&ui_->timeline(), button, keys, from);
        QTest::mouseMove(&ui_->timeline(), to);
        QTest::mouseRelease(&ui_->timeline(), button, keys, to);
    }

    void scroll(QPoint where, int notches) {
        QWheelEvent wheel(where, where, {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&ui_->timeline(), &wheel);
    }

    [[nodiscard]] QString tip(QPoint where) const {
        QHelpEvent help(QEvent::ToolTip, where, ui_->timeline().mapToGlobal(where));
        QApplication::sendEvent(&ui_->timeline(), &help);
        return QToolTip::text();
    }

private slots:
    void init() { ui_ = std::make_unique<DebugWindow>(); }
    void cleanup() { ui_.reset(); }

    void tellsStallsPausesGapsAndAbsencesApart() {
        const std::string hello = helloLine("client", "p1", ",\"run\":\"a\"");
        ui_->open({hello + frames(0, 2) + frames(3, 4) + messageLine("suspend", 4.01) +
                   messageLine("resume", 5.99) + frames(6, 8) +
                   messageLine("gap", 9, ",'frames':19") + frames(9, 10) + hello + frames(12, 14)});
        using enum Hole::Kind;
        std::vector<std::pair<Hole::Kind, TimeRange>> holes;
        for (const Hole& hole : lane().holes) {
            holes.emplace_back(hole.kind, hole.range);
        }
        QCOMPARE(holes, (decltype(holes){
                            {Stall, {2, 3}}, {Pause, {4, 6}}, {Gap, {8, 9}}, {Away, {10, 12}}}));
        VERIFY_CONTAINS(tip(at(2.5)), "No frame for 1 s");
        VERIFY_CONTAINS(tip(at(1)), "Frame time 50 ms");
    }

    void aProbeThatSendsFewFramesHasNotStalled() {
        ui_->open({helloLine("client", "phone") + frames(0, 20, 2)});
        QVERIFY(lane().holes.empty());
    }

    void aClientsLaneLiesOnTheServersClock() {
        const MadeUpGame game;
        ui_->open(
            {game.server(), game.client() + messageLine("net", 502, ",'rtt':0.08,'snapshot':'ok'") +
                                messageLine("net", 503, ",'rtt':0.2,'snapshot':'lost'") +
                                messageLine("correction", 504, ",'id':0,'from':[0,0],'to':[0,0]")});
        QTRY_COMPARE(lane(1).note, "150 ms");
        VERIFY_CONTAINS(tip(at(2.5, 1)), "Round trip 80 ms");
        VERIFY_CONTAINS(tip(at(3, 1)), "Round trip 200 ms\nSnapshots: 0 ok, 0 late, 1 lost");
        VERIFY_CONTAINS(tip(at(4, 1)), "Corrected");
    }

    void anHourIsSummedUpWithoutLosingItsOneSpike() {
        std::string stream = helloLine("client", "p1");
        for (int t = 0; t < 3600; ++t) {
            stream +=
                frames(t, t + 0.9, 5) + messageLine("net", t,
                                                    t == 1777 ? ",'rtt':0.5,'snapshot':'lost'"
                                                              : ",'rtt':0.05,'snapshot':'ok'");
        }
        ui_->open({stream});
        for (const int notches : {0, 5, 12}) {
            scroll(at(1777), notches);
            QTRY_VERIFY(lane().step < 4 * ui_->timeline().scale().secondsPerPixel());
            QVERIFY(std::ssize(lane().readings) < ui_->timeline().width());
            const Reading worst = std::ranges::max(lane().readings, {}, &Reading::roundTrip);
            QVERIFY(worst.roundTrip == 0.5F && worst.lost == 1);
            QVERIFY(worst.t <= 1777 && 1777 < worst.t + lane().step);
        }
        QVERIFY(view().length() < 30);
    }

    void theMouseScrubsLoopsZoomsAndPans() {
        ui_->open({helloLine("server", "s") + frames(100, 200)});
        drag(at(110), at(150), Qt::LeftButton);
        QVERIFY(std::abs(ui_->cursor() - 150) < 0.2);
        drag(at(140), at(120), Qt::LeftButton, Qt::ShiftModifier);
        QVERIFY(std::abs(ui_->transport().loop()->from - 120) < 0.2);
        drag({at(140).x(), 8}, {at(160).x(), 8}, Qt::LeftButton);
        QVERIFY(std::abs(ui_->transport().loop()->to - 160) < 0.2);

        const QPoint held = at(130);
        scroll(held, 4);
        QVERIFY(view().length() < 35 && (at(130) - held).manhattanLength() < 4);
        const double from = view().from;
        drag(at(140), at(130), Qt::RightButton);
        QVERIFY(std::abs(view().from - from - 10) < 0.1);
        QTest::mouseDClick(&ui_->timeline(), Qt::LeftButton, {}, at(140));
        QVERIFY(view().contains(100) && view().contains(200));
    }

    void theViewFollowsALiveRunUntilItIsPannedAway() {
        FakePeer& server = ui_->connectPeer(helloLine("server", "s") + frames(0, 100));
        QTRY_COMPARE(ui_->cursor(), 100.0);
        QTRY_VERIFY(view().contains(100) && view().length() < 31);
        drag(at(80), at(95), Qt::RightButton);
        const TimeRange panned = view();
        server.send(frames(100.05, 110));
        QTRY_VERIFY(ui_->cursor() > 109.9);
        QCOMPARE(view(), panned);
        ui_->press(Qt::Key_End);
        QVERIFY(view().contains(ui_->cursor()));
    }

    void aMarkShowsItsPictureAndItsTextStaysText() {
        QImage picture(640, 360, QImage::Format_RGB32);
        picture.fill(Qt::green);
        QBuffer png;
        picture.save(&png, "PNG");
        const std::string image = png.data().toBase64().toStdString();
        ui_->open({helloLine("client", "p1") + frames(0, 10) +
                   messageLine("mark", 4, ",'text':'<h1>big</h1>','image':'" + image + "'") +
                   messageLine("mark", 8, ",'text':'cut','image':'" + image.substr(0, 40) + "'")});
        VERIFY_CONTAINS(tip(at(4)), "&lt;h1&gt;big");
        VERIFY_CONTAINS(tip(at(4)), "<img");
        QVERIFY(tip(at(8)).contains("cut") && !tip(at(8)).contains("<img"));
        QTest::mouseClick(&ui_->timeline(), Qt::LeftButton, {}, at(4) + QPoint(5, 0));
        QCOMPARE(ui_->cursor(), 4.0);
        QTRY_VERIFY(ui_->text("mark").contains("<h1>big</h1>"));
        const QImage card = ui_->find<QWidget>("mark")->grab().toImage();
        QCOMPARE(card.pixelColor(card.width() / 2, card.height() - 30), Qt::green);
    }

    void manyPeersScrollAndLeaveTheCanvasItsRoom() {
        std::vector<std::string> streams;
        streams.reserve(30);
        for (int i = 0; i < 30; ++i) {
            streams.push_back(helloLine("client", fmt::format("bot{}", i)) + frames(0, 2));
        }
        ui_->window.resize(1280, 720);
        ui_->open(streams);
        QCOMPARE(ui_->timeline().lanes().size(), 30U);
        QCOMPARE(ui_->window.size(), QSize(1280, 720));
        QTRY_VERIFY(ui_->world().height() > 360);
        scroll({20, 40}, -100);
        QVERIFY(ui_->timeline().rect().contains(at(1, 29)));
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(timeline_test, seedscope::test::TimelineTest)
#include "timeline_test.moc"

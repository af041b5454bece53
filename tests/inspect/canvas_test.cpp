#include "app/studio/debug/world_pane.h"
#include "tests/inspect/run.h"
#include "widgets/chrome/segments.h"

#include <QAbstractButton>
#include <QLabel>

namespace seedscope::test {

class CanvasTest : public QObject {
    Q_OBJECT

    static constexpr const char* three =
        "{'id':1,'p':[0,0]},{'id':2,'p':[10,0]},{'id':3,'p':[5,6]}";

    std::unique_ptr<WorldPane> pane_;

    void show(const Run& run, double t = 2) {
        pane_->showRun(run.trace, run.monitor, "");
        pane_->showScene(run.at(t, pane_->request("", TimeView::SameInstant)));
    }

    [[nodiscard]] WorldView& canvas() const { return pane_->canvas(); }

    [[nodiscard]] QPoint pixelOf(const Vec3& place) const {
        return canvas().view().toScreen(canvas().projection()(place)).toPoint();
    }

    /// How much is drawn within `reach` pixels of a place: the summed contrast with the canvas.
    [[nodiscard]] int inkAt(const Vec3& place, int reach = 15) const {
        const QPoint half(reach, reach);
        const QImage image =
            canvas().grab({pixelOf(place) - half, pixelOf(place) + half}).toImage();
        int ink = 0;
        for (const Cell at : CellRange{{image.width(), image.height()}}) {
            ink += std::abs(qGray(image.pixel(at.x, at.y)) - qGray(theme().canvas.rgb()));
        }
        return ink;
    }

private slots:
    void initTestCase() { applyTheme(ThemeKind::Dark); }

    void init() {
        pane_ = std::make_unique<WorldPane>();
        open(*pane_, {900, 700});
    }

    void cleanup() { pane_.reset(); }

    void aClickSelectsAndADoubleClickFollows() {
        const MadeUpGame game;
        const Run run{game.server(), game.client()};
        show(run);
        std::optional<EntityKey> chosen;
        connect(pane_.get(), &WorldPane::entityChosen, this, [&](auto key) { chosen = key; });
        QTest::mouseClick(&canvas(), Qt::LeftButton, {}, pixelOf(game.truth(3, 2)));
        QCOMPARE(chosen, 3);
        QCOMPARE(pane_->request("", {}).selected, 3);
        QVERIFY(!canvas().followed());

        QTest::mouseDClick(&canvas(), Qt::LeftButton, {}, pixelOf(game.truth(3, 2)));
        for (const double t : {2.0, 5.0}) {
            show(run, t);
            QTRY_VERIFY((pixelOf(game.truth(3, t)) - canvas().rect().center()).manhattanLength() <
                        6);
        }
        QTest::mouseClick(&canvas(), Qt::LeftButton, {}, {20, 100});
        QVERIFY(!chosen);
    }

    void anEntitySelectedElsewhereComesIntoView() {
        show({stillPeer("server", "s", three)});
        canvas().showArea({-1, -1, 2, 2});
        pane_->select(2);
        QVERIFY(canvas().rect().contains(pixelOf({10, 0})));
    }

    void ghostsAndMissingEntitiesHaveSigns() {
        const std::string server = stillPeer("server", "s", three);
        show({server + messageLine("relevant", 0, ",'client':'p1','ids':[1]"),
              stillPeer("client", "p1", "{'id':1,'p':[0,0]}")});
        const int withheld = inkAt({5, 6}, 9);
        show({server, stillPeer("client", "p1", "{'id':1,'p':[0,0]},{'id':9,'p':[5,2]}")});
        QVERIFY(inkAt({5, 6}, 9) > withheld * 1.5);
        QVERIFY(inkAt({5, 2}, 14) > inkAt({5, 2}, 8) * 1.2);
    }

    void correctionsAndMarksAreDrawnForAWhile() {
        const Run run{stillPeer("server", "s", three),
                      stillPeer("client", "p1", three) +
                          messageLine("correction", 2, ",'id':1,'from':[4,0],'to':[0,0]") +
                          messageLine("mark", 2, ",'text':'odd','p':[8,3]")};
        show(run, 1);
        QCOMPARE(inkAt({2, 0}) + inkAt({8, 3}), 0);
        show(run, 2.25);
        QVERIFY(inkAt({2, 0}) > 0 && inkAt({8, 3}) > 0);
        show(run, 3.5);
        QCOMPARE(inkAt({2, 0}), 0);
    }

    void aFindingsEntitiesStandOutUntilDismissed() {
        show({stillPeer("server", "s", three)});
        const int plain = inkAt({0, 0}, 6);
        int dismissals = 0;
        connect(pane_.get(), &WorldPane::highlightDismissed, this, [&] { ++dismissals; });
        pane_->emphasise({{2}}, "<b>Offset");
        QVERIFY(inkAt({0, 0}, 6) < plain / 2 && inkAt({10, 0}, 6) > plain * 0.9);
        const auto* caption = pane_->findChild<QWidget*>("highlight")->findChild<QLabel*>();
        QVERIFY(caption->isVisible() && caption->textFormat() == Qt::PlainText);
        QTest::keyClick(pane_.get(), Qt::Key_Escape);
        QCOMPARE(inkAt({0, 0}, 6), plain);
        QVERIFY(dismissals == 1 && !caption->isVisible());
    }

    void theViewTurnsOnlyToAnErrorThatItHides() {
        show({stillPeer("server", "s", "{'id':1,'p':[0,1,2]}", ",'up':'y'")});
        pane_->turnToSee({3, 4, 0});
        QCOMPARE(pane_->canvas().projection().facing(), Facing::Top);
        pane_->turnToSee({0.1, 4, 0});
        QCOMPARE(pane_->canvas().projection().facing(), Facing::Front);
    }

    void aClientsHitBoxShowsForAFindingOrASelection() {
        show({stillPeer("server", "s", three),
              stillPeer("client", "p1", "{'id':3,'p':[5,6],'shapes':[{'box':[4,4]}]}")});
        QCOMPARE(inkAt({7, 5}, 3), 0);
        pane_->emphasise({{3}}, "Hit-box mismatch");
        QVERIFY(inkAt({7, 5}, 3) > 0);
        pane_->clearHighlight();
        pane_->select(3);
        QVERIFY(inkAt({7, 5}, 3) > 0);
    }

    void aClickOnTheErrorMapGoesToTheWorstMomentThere() {
        show({stillPeer("server", "s", three)});
        const Vec3 bad{3.125, 3.125};
        const Vec3 mild{7.125, 2.125};
        canvas().setErrorMap(ErrorMap({{{1, bad, 2}, "p1"},
                                       {{3, bad, 8}, "p2"},
                                       {{4, bad, 1}, "p1"},
                                       {{2, mild, 0.1}, "p1"}}));
        QCOMPARE(inkAt(bad), 0);
        QTest::keyClick(pane_.get(), Qt::Key_E);
        QVERIFY(inkAt(mild) > 0 && inkAt(bad) > 4 * inkAt(mild));
        QTest::mouseMove(&canvas(), pixelOf(bad));
        QTRY_VERIFY(!canvas().factsAtPointer().empty());
        QCOMPARE(canvas().factsAtPointer()[1].value, "p2");
        std::optional<double> time;
        connect(pane_.get(), &WorldPane::timeChosen, this, [&](double t) { time = t; });
        QTest::mouseClick(&canvas(), Qt::LeftButton, {}, pixelOf(bad));
        QCOMPARE(time, 3);
    }

    void theErrorMapLiesWhereAnEntityWasWrong() {
        const MadeUpGame game{
            .shown = [](int id,
                        double t) { return wander(id, t) + Vec3{0, id == 4 && t > 8 ? 2.0 : 0}; },
            .seconds = 14};
        const Run run{game.server(), game.client()};
        show(run);
        QTest::keyClick(pane_.get(), Qt::Key_E);
        std::optional<double> time;
        connect(pane_.get(), &WorldPane::timeChosen, this, [&](double t) { time = t; });
        QTest::mouseClick(&canvas(), Qt::LeftButton, {}, pixelOf(game.truth(1, 11)));
        QVERIFY(!time);
        // A click on a sample's own place, wherever the comparison took one.
        const std::vector<ErrorSpot>& spots =
            run.monitor.comparison(peerCalled(run.trace, "p1").id)->spots;
        QVERIFY(!spots.empty());
        QTest::mouseClick(&canvas(), Qt::LeftButton, {}, pixelOf(spots[spots.size() / 2].position));
        QVERIFY(time > 8);
        QVERIFY(distance(game.truth(4, *time), spots[spots.size() / 2].position) < 1.5);
    }

    void onlyAGameWithDepthOffersThreeViews() {
        show({stillPeer("server", "s", three)});
        QVERIFY(!pane_->findChild<Segments*>()->isVisible());
        pane_->startOver();
        const std::string other = "{'id':2,'p':[9,1,9]},";
        show({stillPeer("server", "s", other + "{'id':1,'p':[0,0,0]}", ",'up':'y'"),
              stillPeer("client", "p1", other + "{'id':1,'p':[0,4,0]}", ",'up':'y'")});
        QVERIFY(pane_->findChild<Segments*>()->isVisible());
        QCOMPARE(pixelOf({0, 4, 0}), pixelOf({0, 0, 0}));
        QCOMPARE(canvas().scene().peers.at(1).find(1)->error(), 4);
        pane_->findChild<Segments*>()->findChildren<QAbstractButton*>().at(1)->click();
        QVERIFY(pixelOf({0, 4, 0}).y() < pixelOf({0, 0, 0}).y() - 100);
        QVERIFY(inkAt({0, 2, 0}) > 0); // The error line, which from above was a point.
        QTest::keyClick(pane_.get(), Qt::Key_3);
        QCOMPARE(pixelOf({5, 0, 0}), pixelOf({0, 0, 0}));
    }

    void aHitIsFramedAndDrawnUntilTheUserMovesOn() {
        const Run run{MadeUpGame().server()};
        show(run);
        const std::vector<protocol::Shape> box{{.size = {2, 2}}};
        pane_->showHit({{.sawAttacker = Vec3{100, 100},
                         .sawTarget = Vec3{110, 100},
                         .judgedTarget = Vec3{110, 105},
                         .shownShapes = box,
                         .judgedShapes = box},
                        "p1"});
        for (const Vec3& place : {Vec3{100, 100}, {109, 99.5}, {109, 105.5}}) {
            QVERIFY(canvas().rect().contains(pixelOf(place)) && inkAt(place, 2) > 0);
        }
        show(run, 2.5);
        QVERIFY(canvas().hit());
        show(run, 6);
        QCOMPARE(inkAt({110, 105}), 0);
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(canvas_test, seedscope::test::CanvasTest)
#include "canvas_test.moc"

#include "tests/inspect/run.h"
#include "widgets/inspect/hit_pane.h"
#include "widgets/inspect/hit_review.h"
#include "widgets/inspect/table.h"

#include <QLabel>

namespace seedscope::test {

class HitTest : public QObject {
    Q_OBJECT

    static ClaimedHit rejected(EntityKey id, double t) {
        return {{.id = {id},
                 .by = {1},
                 .target = {7},
                 .t = t,
                 .sawTime = t - 0.15,
                 .sawAttacker = Vec3{0, 0},
                 .sawTarget = Vec3{3, 0},
                 .judgedAt = t + 0.05,
                 .accepted = false,
                 .rewoundTo = t - 0.03,
                 .judgedTarget = Vec3{3, 2.5},
                 .shownShapes = {{.size = {2, 2}}},
                 .judgedShapes = {{.size = {1, 1}}}},
                "p1"};
    }

private slots:
    void theStorySaysWhatEachSideHad() {
        ClaimedHit hit = rejected(1, 10);
        QCOMPARE(storyOf(hit),
                 "p1 saw target 7 as the server had it 150 ms before the claim. The server "
                 "rewound by 80 ms: 120 ms after the moment that was seen. There the "
                 "target was 2.5 from where p1 saw it.");
        hit.review.rewoundTo = 9.851;
        VERIFY_CONTAINS(storyOf(hit), "199 ms: the moment that was seen.");
        hit.review.rewoundTo = 9.7;
        VERIFY_CONTAINS(storyOf(hit), "150 ms before the moment that was seen");
        hit.review.rewoundTo.reset();
        VERIFY_CONTAINS(storyOf(hit), "names no rewind");
        VERIFY_CONTAINS(storyOf(hit), "200 ms after");
        hit.clocked = false;
        VERIFY_CONTAINS(storyOf(hit), "how old its picture was is unknown");
        hit.review = {.target = {7}};
        VERIFY_CONTAINS(storyOf(hit), "not in its frames");
        VERIFY_CONTAINS(storyOf(hit), "no verdict");
    }

    void aClaimAndItsVerdictBecomeOneReview() {
        const MadeUpGame game{.seconds = 12};
        const std::string hit = ",'id':1,'by':0,'target':3";
        const Run run{game.server() +
                          messageLine("hit", 8.05, hit + ",'accepted':false,'rewound_to':8"),
                      game.client() + messageLine("hit", 8 + MadeUpGame::clientClockAhead, hit)};
        const std::vector<ClaimedHit> hits = hitsIn(run.trace, run.monitor, "");
        QCOMPARE(hits.size(), 1U);
        QCOMPARE(hits[0].verdict(), "Rejected");
        QVERIFY(std::abs(*hits[0].late() - game.lag) < 0.005);
        QVERIFY(std::abs(*hits[0].apart() -
                         distance(game.truth(3, 8), game.truth(3, 8 - game.lag))) < 0.02);
    }

    void aRowJumpsToItsHitAndStaysSelectedAsTheListGrows() {
        HitPane pane;
        open(pane, {360, 800});
        std::optional<double> time;
        connect(&pane, &HitPane::hitChosen, this, [&](auto& hit) { time = hit.review.t; });
        pane.showHits({rejected(5, 10), rejected(6, 20)});
        auto* list = pane.findChild<Table*>("hits");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, {30, Table::rowHeight + 5});
        QCOMPARE(time, 20);
        pane.showHits({rejected(6, 1), rejected(5, 10), rejected(6, 20.01)});
        QCOMPARE(list->currentIndex().row(), 2);
        VERIFY_CONTAINS(pane.findChild<QLabel*>("hit.verdict")->text(), "Rejected · hit 6");
        QCOMPARE(pane.findChild<QLabel*>("hit.story")->textFormat(), Qt::PlainText);
        const QAbstractItemModel& numbers = *pane.findChild<Table*>("hit.fields")->model();
        QCOMPARE(rowCalled(numbers, "Target y"), QStringList({"2.5", "0"}));
        QCOMPARE(rowCalled(numbers, "Shape"), QStringList({"box 1 × 1", "≠ box 2 × 2"}));
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(hit_test, seedscope::test::HitTest)
#include "hit_test.moc"

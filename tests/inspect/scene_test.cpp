#include "tests/inspect/run.h"
#include "widgets/world/differences.h"

namespace seedscope::test {

using protocol::Up;

class SceneTest : public QObject {
    Q_OBJECT

    static QStringList labelsIn(const ScenePointer& scene) {
        QStringList labels;
        for (const PeerSightings& peer : scene->peers) {
            labels << peer.label;
        }
        return labels;
    }

    static std::string framesIn(const std::string& space, int from, int to, int x = 0) {
        std::string text;
        for (int quarter = 4 * from; quarter <= 4 * to; ++quarter) {
            text += frameLine(quarter / 4.0, fmt::format("{{\"id\":1,\"p\":[{},0]}}", x),
                              fmt::format(",\"space\":\"{}\"", space));
        }
        return text;
    }

private slots:
    void anyTimeShowsThatMomentInBothViews() {
        const MadeUpGame game;
        const Run run{game.server(), game.client()};
        for (const double t : {1.0, 2.51, 5.0}) {
            const ScenePointer same = run.at(t);
            const ScenePointer aligned = run.at(t, {.view = TimeView::LagAligned});
            QVERIFY(distance(same->find(3)->position, game.truth(3, t)) < 0.01);
            QVERIFY(distance(same->peers.at(1).find(3)->position, game.truth(3, t - 0.15)) < 0.01);
            QVERIFY(distance(same->peers.at(1).find(0)->position, game.truth(0, t + 0.05)) < 0.01);
            for (const EntityKey key : {0, 1, 2, 3, 4}) {
                QVERIFY(*aligned->peers.at(1).find(key)->error() < aligned->tolerance);
            }
            QVERIFY(*same->peers.at(1).find(3)->error() > same->tolerance);
        }
        QVERIFY(std::abs(*newestTime(run.trace, run.monitor, {.awaited = {1, 2}}) - 5.85) < 0.01);
    }

    void whatNoMarkShowsIsPutInWords() {
        const Run run{stillPeer("server", "s",
                                "{'id':1,'p':[0,0],'props':{'hp':74}},{'id':2,'p':[9,0]},"
                                "{'id':3,'p':[5,6],'props':{'hp':30}}"),
                      stillPeer("client", "p1",
                                "{'id':1,'p':[0,0],'props':{'hp':78}},{'id':4,'p':[2,7]},"
                                "{'id':3,'p':[5,6],'props':{'hp':30.0}}")};
        const ScenePointer scene = run.at(2);
        QCOMPARE(hiddenDifference(*scene, 1), "hp: server 74, p1 78");
        QCOMPARE(hiddenDifference(*scene, 2), "missing on p1");
        QCOMPARE(hiddenDifference(*scene, 3), "");
        QCOMPARE(hiddenDifference(*scene, 4), "ghost on p1");
    }

    void aTimeWithNoFramesShowsTheNearestBefore() {
        const Run run{helloLine("server", "s") + framesIn("", 1, 2) +
                      messageLine("gap", 3, ",'frames':9") + framesIn("", 4, 5)};
        QCOMPARE(run.at(0)->t, 1);
        QCOMPARE(run.at(3.5)->t, 2);
        QCOMPARE(run.at(99)->t, 5);
        QVERIFY(run.at(1, {.space = "other"})->peers.empty());
    }

    void aClientIsShownWhileItWasInTheSpace() {
        const std::string clock = ",\"epoch\":1000";
        const Run run{helloLine("server", "s", clock) + framesIn("a", 0, 20) + framesIn("b", 0, 20),
                      helloLine("client", "early", clock) + framesIn("a", 0, 5),
                      helloLine("client", "rover", clock) + framesIn("a", 4, 8) +
                          framesIn("b", 9, 13) + framesIn("a", 14, 20)};
        QCOMPARE(labelsIn(run.at(2, {"a"})), QStringList({"s", "early"}));
        QCOMPARE(labelsIn(run.at(4.5, {"a"})), QStringList({"s", "early", "rover"}));
        QCOMPARE(labelsIn(run.at(5.25, {"a"})).at(1), "early");
        QCOMPARE(labelsIn(run.at(11, {"a"})), QStringList({"s"}));
        QCOMPARE(labelsIn(run.at(11, {"b"})), QStringList({"s", "rover"}));
        QCOMPARE(labelsIn(run.at(16, {"a"})), QStringList({"s", "rover"}));
    }

    void theServerIsTheOneThatRanThen() {
        const Run run{helloLine("server", "s", ",\"run\":\"1\"") + framesIn("", 0, 9, 10),
                      helloLine("server", "s", ",\"run\":\"2\"") + framesIn("", 0, 3, 20)};
        QCOMPARE(run.at(2)->find(1)->position.x, 20);
        QCOMPARE(run.at(7)->find(1)->position.x, 10);
        QCOMPARE(run.at(2, {.server = run.trace.peers().begin()->first})->find(1)->position.x, 10);
    }

    void whatIsNotRelevantIsNotMissing() {
        const Run run{stillPeer("server", "s", "{'id':1,'p':[0,0]},{'id':2,'p':[5,0]}") +
                          messageLine("relevant", 2, ",'client':'p1','ids':[1]"),
                      stillPeer("client", "p1", "{'id':1,'p':[0,0]},{'id':3,'p':[9,0]}")};
        const ScenePointer before = run.at(1);
        const PeerSightings& client = before->peers.at(1);
        QCOMPARE(client.missing, std::vector<std::size_t>{1});
        QVERIFY(client.isGhost(*client.find(3)) && !client.isGhost(*client.find(1)));
        QVERIFY(run.at(3)->peers.at(1).missing.empty());
    }

    void droppedFramesAreNoEvidence() {
        const Run run{stillPeer("server", "s", "{'id':1,'p':[0,0]}"),
                      helloLine("client", "p1", ",\"epoch\":1000") + framesIn("", 0, 1) +
                          messageLine("gap", 2, ",'frames':9") + framesIn("", 3, 4)};
        const ScenePointer scene = run.at(2);
        QVERIFY(!scene->peers.at(1).hasFrames() && scene->peers.at(1).missing.empty());
    }

    void theLevelDrawingsCorrectionsAndMarksAreThoseOfTheTime() {
        const Run run{stillPeer("server", "s", "{'id':1,'p':[0,0]}") +
                          messageLine("world", 0, ",'level':'cellar'") +
                          messageLine("world", 2, ",'level':'attic'") +
                          messageLine("draw", 2, ",'channel':'c','lines':[[[0,0],[1,1]]]"),
                      stillPeer("client", "p1", "{'id':1,'p':[0,0]}") +
                          messageLine("correction", 1.5, ",'id':1,'from':[1,0],'to':[0,0]") +
                          messageLine("mark", 1.5, ",'text':'here','p':[1,1]") +
                          messageLine("mark", 1.5, ",'text':'nowhere'")};
        const ScenePointer early = run.at(1, {.selected = 1});
        QCOMPARE(early->world->level, "cellar");
        QVERIFY(early->drawings.empty() && early->peers.at(1).marks.empty());
        QVERIFY(early->peers.at(1).corrections.empty() && !early->peers.at(1).lastCorrection);
        QCOMPARE(run.at(2)->peers.at(1).corrections.size(), 1U);
        const ScenePointer late = run.at(4, {.selected = 1});
        QCOMPARE(late->world->level, "attic");
        QCOMPARE(late->drawings.size(), 1U);
        QCOMPARE(late->peers.at(1).marks.size(), 1U);
        QVERIFY(late->peers.at(1).corrections.empty());
        QCOMPARE(late->peers.at(1).lastCorrection->age, 2.5);
    }

    void upIsUpFromTheFrontAndTheSideAndUnseenFromTheTop() {
        for (const auto& [up, height] :
             {std::pair(Up::Y, Vec3{0, 1, 0}), {Up::MinusY, {0, -1, 0}}, {Up::Z, {0, 0, 1}}}) {
            QCOMPARE(Projection(up, true, Facing::Top)(height), Point(0, 0));
            QCOMPARE(Projection(up, true, Facing::Front)(height), Point(0, -1));
            QCOMPARE(Projection(up, true, Facing::Side)(height), Point(0, -1));
            QCOMPARE(Projection(up, true, Facing::Front)({1, 0, 0}), Point(1, 0));
            QCOMPARE(Projection(up, true, Facing::Side)({1, 0, 0}), Point(0, 0));
        }
        QCOMPARE(Projection(Up::Y, false, Facing::Side)({2, 3, 0}), Point(2, -3));
        QCOMPARE(Projection(Up::Y, true, Facing::Side).extent({1, 2, 3}), Point(3, 2));
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(scene_test, seedscope::test::SceneTest)
#include "scene_test.moc"

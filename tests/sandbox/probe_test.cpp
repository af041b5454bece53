#include "tests/sandbox/fake_studio.h"

#include <rapidcheck.h>

namespace seedscope::test {
namespace {

using probe::ShapeRole;

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

void addMonster(const probe::Moment& moment, int health) {
    moment.frame().entity(7, {1, 2}).kind("monster").predicted().box(3, 4).prop("hp", health);
}

QStringList fieldsOfFirst(const QJsonObject& frame) {
    return frame["e"][0].toObject().keys();
}

const QStringList allFields{"id", "kind", "mode", "p", "props", "shapes"};

} // namespace

/// What a probe says.
class ProbeTest : public QObject {
    Q_OBJECT

private slots:
    void introducesItself() {
        AttachedProbe link({.role = probe::Role::Server,
                            .name = "eu-1",
                            .game = "Keep",
                            .build = "1.2",
                            .up = "z",
                            .tickRate = 30,
                            .interpDelay = 0.1});
        const double started = QDateTime::currentMSecsSinceEpoch() / 1e3 - link.probe.time();
        QVERIFY(std::abs(link.hello.take("epoch").toDouble() - started) < 1);
        QVERIFY(link.hello.take("run") != AttachedProbe().hello["run"]);
        QCOMPARE(
            link.hello,
            object(
                R"({"type":"hello","v":1,"role":"server","name":"eu-1",)"
                R"("game":"Keep","build":"1.2","up":"z","tick_rate":30,"interp_delay":0.1,"pong":true})"));
    }

    void describesEntities() {
        AttachedProbe link;
        {
            auto frame = link.probe.at(1.5, "a").partialFrame(45);
            frame.entity("boss", {0.1F, -2, 3.00004})
                .velocity({1, 0})
                .rotation(3.14159265)
                .teleported()
                .circle(2, ShapeRole::Attack, {1, 0})
                .box(1, 2, ShapeRole::Hurt)
                .prop("hp", 0.123456789)
                .prop("mood", "grim");
            frame.entity(-3, {0, 0});
        }
        QCOMPARE(
            link.studio.next(),
            object(
                R"({"type":"frame","t":1.5,"space":"a","tick":45,)"
                R"("partial":true,"e":[{"id":"boss","p":[0.1,-2,3],"v":[1,0],"r":3.1416,"teleport":true,)"
                R"("shapes":[{"circle":2,"offset":[1,0],"role":"attack"},{"box":[1,2],"role":"hurt"}],)"
                R"("props":{"hp":0.123456789,"mood":"grim"}},{"id":-3,"p":[0,0]}]})"));
    }

    void sendsEveryOtherMessage() {
        AttachedProbe link;
        const probe::Moment moment = link.probe.at(2, "a");
        moment.correction(1, {0, 0}, {1, 1}, 9);
        moment.hit({5, "p1", 7, false, 1.75});
        moment.relevant("p1", std::vector{1, 2});
        moment.net({0.05, 0.5, 10, 20, probe::Arrival::Late});
        moment.counters({{"frameTime", 0.016}, {"drawCalls", 3}});
        moment.world({"keep", "r", "d", ~0ULL, {"#."}, {{'#', "wall"}, {'.', "floor", true}}, 16});
        moment.draw("paths", {{{{0, 0}, {1, 1}}}, {{{2, 2}, "here"}}});
        moment.mark("look", probe::Vec{1, 2}, "AAAA");
        moment.suspend();
        moment.resume();
        moment.close();
        for (const char* members : {
                 R"("type":"correction","id":1,"from":[0,0],"to":[1,1],"seq":9)",
                 R"("type":"hit","id":5,"by":"p1","target":7,"accepted":false,"rewound_to":1.75)",
                 R"("type":"relevant","client":"p1","ids":[1,2])",
                 R"("type":"net","rtt":0.05,"loss":0.5,"bytes_in":10,"bytes_out":20,)"
                 R"("snapshot":"late")",
                 R"("type":"counters","values":{"frameTime":0.016,"drawCalls":3})",
                 R"("type":"world","level":"keep","recipe":"r","digest":"d","tile_size":16,)"
                 R"("seed":"18446744073709551615","grid":{"name":"tiles","kind":"grid","width":2,)"
                 R"("height":1,"rows":["#."],"legend":{"#":{"name":"wall","walkable":false},)"
                 R"(".":{"name":"floor","walkable":true}}})",
                 R"("type":"draw","channel":"paths","lines":[[[0,0],[1,1]]],)"
                 R"("labels":[{"p":[2,2],"text":"here"}])",
                 R"("type":"mark","text":"look","p":[1,2],"image":"AAAA")",
                 R"("type":"suspend")",
                 R"("type":"resume")",
                 R"("type":"frame","e":[])",
             }) {
            QCOMPARE(link.studio.next(),
                     object(QByteArray(R"({"t":2,"space":"a",)") + members + '}'));
        }
    }

    void sendsTraitsOnlyWhenTheyChange() {
        AttachedProbe link;
        addMonster(link.probe.now(), 30);
        QCOMPARE(fieldsOfFirst(link.studio.next()), allFields);
        addMonster(link.probe.now(), 30);
        QCOMPARE(fieldsOfFirst(link.studio.next()), QStringList({"id", "p"}));
        addMonster(link.probe.now(), 29);
        QCOMPARE(fieldsOfFirst(link.studio.next()), QStringList({"id", "p", "props"}));
        addMonster(link.probe.now("another space"), 29);
        QCOMPARE(fieldsOfFirst(link.studio.next()), allFields);
        link.probe.now().frame().entity(7, {1, 2});
        QCOMPARE(link.studio.next()["e"][0].toObject(),
                 object(R"({"id":7,"p":[1,2],"kind":"",)"
                        R"("mode":"interpolated","shapes":[],"props":{}})"));
    }

    void describesAnEntityAgainWhenItReturns() {
        AttachedProbe link;
        for (const bool partial : {false, true}) {
            addMonster(link.probe.now(), 30);
            const probe::Moment moment = link.probe.now();
            (partial ? moment.partialFrame() : moment.frame()).entity(8, {0, 0});
            addMonster(link.probe.now(), 30);
            link.studio.next();
            link.studio.next();
            QCOMPARE(fieldsOfFirst(link.studio.next()) == allFields, !partial);
        }
    }

    void bringsALateStudioUpToDate() {
        AttachedProbe link;
        link.probe.now("a").world({.level = "old"});
        link.probe.now("a").world({.level = "new"});
        link.probe.now("a").relevant("p1", {7});
        link.probe.now("ended").world({.level = "gone"});
        link.probe.now("ended").close();
        addMonster(link.probe.now("a"), 30);
        link.studio.next("frame");
        link.studio.next("frame");

        FakeStudio late(link.port);
        QCOMPARE(late.next()["type"], "hello");
        QCOMPARE(late.next()["level"], "new");
        QCOMPARE(late.next()["ids"], QJsonArray{7});
        addMonster(link.probe.now("a"), 30);
        QCOMPARE(fieldsOfFirst(late.next()), allFields);
        QCOMPARE(fieldsOfFirst(link.studio.next()), QStringList({"id", "p"}));
    }

    void sendsOnlyWatchedSpaces() {
        AttachedProbe link;
        addMonster(link.probe.now("b"), 30);
        link.studio.next();
        link.studio.send(R"({ "extra": {"type": "ping"}, "type": "watch",)"
                         " \"spaces\": [\"caf\\u00e9 \\\"\\ud83d\\ude00\\\"\"] }");
        link.studio.sync();
        addMonster(link.probe.now("b"), 30);
        link.probe.now("b").relevant("p1", {7});
        link.probe.now("b").world({.level = "offered"});
        addMonster(link.probe.now("café \"😀\""), 30);
        link.probe.now().mark("in no space");
        QCOMPARE(link.studio.next()["level"], "offered");
        QCOMPARE(link.studio.next()["space"], "café \"😀\"");
        QCOMPARE(link.studio.next()["type"], "mark");

        link.studio.send(R"({"type":"watch","spaces":["b"]})");
        await([&] { return bool(link.probe.now("b")); });
        QCOMPARE(link.studio.next("relevant")["space"], "b");
        addMonster(link.probe.now("b"), 30);
        QCOMPARE(fieldsOfFirst(link.studio.next()), allFields);
    }

    void leavesOutWhatIsNotFinite() {
        AttachedProbe link;
        link.probe.at(nan).mark("at no time");
        link.probe.at(1).correction(1, {nan, 0}, {0, 0});
        for (int repeat = 0; repeat < 2; ++repeat) {
            auto frame = link.probe.at(1).frame();
            frame.entity(1, {0, 0, infinity}).kind("lost");
            frame.entity(2, {0, 0}).velocity({nan, 0}).rotation(nan).box(nan, 1).prop("hp", nan);
        }
        link.probe.at(1).net({.rtt = nan, .loss = 0});
        link.probe.at(1).draw("c", {{{{nan, 0}, {1, 1}}}, {{{0, nan}, "nowhere"}}});
        QCOMPARE(link.studio.next()["e"],
                 QJsonArray{object(R"({"id":2,"p":[0,0],"shapes":[],"props":{}})")});
        QCOMPARE(link.studio.next()["text"], "Left out for want of an id or a finite position:  1");
        QCOMPARE(link.studio.next()["type"], "frame");
        QCOMPARE(link.studio.next(), object(R"({"type":"net","t":1,"loss":0})"));
        QCOMPARE(link.studio.next(), object(R"({"type":"draw","t":1,"channel":"c",)"
                                            R"("lines":[[[1,1]]],"labels":[]})"));
    }

    void keepsAnyTextWithinItsString() {
        AttachedProbe link;
        const auto echoed = [&](const std::string& text) {
            link.probe.now().mark(text);
            return link.studio.next()["text"].toString();
        };
        QCOMPARE(echoed("\"\\\n\t\x1f:{[ é€😀"), "\"\\\n\t\x1f:{[ é€😀");
        // Cut short, overlong, a surrogate, and past the last code point.
        QCOMPARE(echoed("\xe2\x82 \xc0\xaf \xed\xa0\x80 \xf4\x90\x80\x80"), "�� �� ��� ����");
        QVERIFY(rc::check([&](const std::string& text) {
            link.probe.now(text).frame().entity(text, {0, 0}).kind(text).prop(text, text);
            RC_ASSERT(link.studio.next("frame").value("e").toArray().empty() == text.empty());
        }));
    }

    void roundsPositionsToTheDecimalsAskedFor() {
        QVERIFY(rc::check([](std::int32_t mantissa) {
            const int decimals = *rc::gen::inRange(0, 10);
            const double x = std::ldexp(mantissa, -*rc::gen::inRange(0, 60));
            std::string text;
            probe::detail::Json(text, decimals).value(probe::Vec{x, -x});
            const QJsonArray read = QJsonDocument::fromJson(text.c_str()).array();
            RC_ASSERT(read.size() == 2);
            RC_ASSERT(std::abs(read[0].toDouble() - x) <= 0.7 * std::pow(10, -decimals));
            RC_ASSERT(read[1].toDouble() == -read[0].toDouble());
        }));
    }

    void takesFramesFromManyThreads() {
        constexpr int frames = 200;
        AttachedProbe link;
        std::vector<std::jthread> threads;
        for (const char* space : {"a", "b", "c"}) {
            threads.emplace_back([&, space] {
                for (int tick = 0; tick < frames; ++tick) {
                    link.probe.now(space).frame(tick).entity(space, {tick, 0});
                }
            });
        }
        QMap<QString, int> ticks;
        for (int line = 0; line < 3 * frames; ++line) {
            const QJsonObject frame = link.studio.next();
            QCOMPARE(frame["e"][0]["id"], frame["space"]);
            QCOMPARE(frame["e"][0]["p"][0], ticks[frame["space"].toString()]++);
        }
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(probe_test, seedscope::test::ProbeTest)
#include "probe_test.moc"

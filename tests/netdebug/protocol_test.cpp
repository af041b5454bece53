#include "tests/netdebug/streams.h"
#include "tests/support/test.h"

#include <rapidcheck.h>

namespace seedscope::test {

using namespace protocol;

namespace {

template <class Body>
Body parsed(std::string_view line) {
    return std::get<Body>(std::get<Timed>(must(Parser().parse(line))).body);
}

// moc cannot read raw strings, so the lines stand outside the class.
constexpr auto fullHello = R"({"type":"hello","v":1,"role":"server","name":"s","game":"g","run":7,
    "epoch":12.5,"tick_rate":30,"interp_delay":0.1,"up":"z","pong":true,"later":[1]})";
constexpr auto fullFrame = R"({"type":"frame","t":1,"tick":4,"partial":true,"e":[
    {"id":9,"p":[1,2,3],"kind":"rat","v":[4,5],"r":0.5,"mode":"predicted","teleport":true,
     "props":{"hp":30},"shapes":[{"circle":2,"offset":[1,0],"role":"attack"},{"box":[3,4]}]},
    {"id":"7","p":[0,0],"kind":null,"later":1}]})";
constexpr auto manyIds =
    R"({"type":"relevant","t":1,"client":"p1","ids":[7,"7",7.0,"07",-7,"-7"]})";
constexpr auto correction =
    R"({"type":"correction","t":1,"id":"me","from":[1,1],"to":[2,2],"seq":5})";
constexpr auto hit =
    R"({"type":"hit","t":1,"id":1,"by":2,"target":3,"accepted":false,"rewound_to":0.5})";
constexpr auto net = R"({"type":"net","t":1,"rtt":0.1,"bytes_in":900,"snapshot":"late"})";
constexpr auto counters = R"({"type":"counters","t":1,"values":{"drawCalls":12}})";
constexpr auto world = R"({"type":"world","t":1,"seed":42,"tile_size":16,"origin":[8,0],"grid":
    {"rows":["#.","##"],"legend":{"#":{"name":"wall"},".":{"name":"floor","walkable":true}}}})";
constexpr auto draw = R"({"type":"draw","t":1,"channel":"paths","lines":[[[0,0],[1,1]]],
    "labels":[{"p":[1,1],"text":"goal"}]})";
constexpr auto mark = R"({"type":"mark","t":1,"text":"here","p":[1,2]})";
constexpr auto gap = R"({"type":"gap","t":1,"frames":3})";
constexpr auto laterType = R"({"type":"weather","rain":true})";
constexpr auto auth = "{\"type\":\"auth\",\"token\":\"secret\"}\n";

constexpr std::pair<const char*, const char*> malformedLines[] = {
    {R"({"type":"frame","t":1,"e":[{"id":1,"p":[1,)", "not JSON"},
    {R"({"type":"frame","t":NaN,"e":[]})", "NaN"},
    {"{\"type\":\"mark\",\"t\":1,\"text\":\"\xff\"}", "not UTF-8"},
    {"[1,2]", "must be an object"},
    {R"({"t":1})", "'type' is missing"},
    {R"({"type":"frame","e":[]})", "'t' is missing"},
    {R"({"type":"frame","t":1,"e":[{"id":1}]})", "'id' and 'p'"},
    {R"({"type":"frame","t":1,"e":[{"id":1,"p":[1]}]})", "'p' must be a list of 2 or 3"},
    {R"({"type":"frame","t":1,"e":[{"id":1,"p":[1,2,3,4]}]})", "2 or 3"},
    {R"({"type":"frame","t":1,"e":[{"id":1,"p":[1e300,0]}]})", "1e15"},
    {R"({"type":"frame","t":1,"e":[{"id":1,"p":[0,0]},{"id":"1","p":[0,0]}]})", "twice"},
    {R"({"type":"frame","t":1,"e":[{"id":1,"p":[0,0],"mode":"x"}]})", "interpolated or predicted"},
    {R"({"type":"net","t":1,"loss":5})", "from 0 to 1"},
    {R"({"type":"world","t":1,"tile_size":0})", "above 0"},
    {R"({"type":"world","t":1,"grid":{"rows":["#","##"],"legend":{}}})", "same length"},
    {R"({"type":"world","t":1,"grid":{"rows":["#"],"legend":{}}})", "an entry for each"},
    {R"({"type":"hello","v":2,"role":"client","name":"p"})", "'v' must be 1"},
};

} // namespace

class ProtocolTest : public QObject {
    Q_OBJECT

private slots:
    void readsHello() {
        const auto hello = std::get<Hello>(must(Parser().parse(fullHello)));
        QVERIFY(hello.role == Role::Server && hello.up == Up::Z && hello.answersPing);
        QVERIFY(hello.name == "s" && hello.game == "g" && hello.run == "7");
        QVERIFY(hello.epoch == 12.5 && hello.tickRate == 30 && hello.interpolationDelay == 0.1);
    }

    void readsAFrameIntoKeyOrder() {
        const auto frame = parsed<Frame>(fullFrame);
        QVERIFY(frame.partial && frame.hasDepth && frame.tick == 4);
        QVERIFY(frame.entities.at(0).id.text() == "7" && !frame.entities[0].changes->kind);
        const Entity& rat = frame.entities.at(1);
        QVERIFY((rat.position == Vec3{1, 2, 3} && rat.velocity == Vec3{4, 5}));
        QVERIFY(rat.teleport && rat.rotation == 0.5);
        QVERIFY(rat.changes->kind == "rat" && rat.changes->mode == Mode::Predicted);
        QCOMPARE(rat.changes->props->at("hp"), "30");
        const std::vector<Shape> shapes{
            {Shape::Form::Circle, Shape::Purpose::Attack, {4, 4, 4}, {1, 0}}, {.size = {3, 4}}};
        QVERIFY(rat.changes->shapes == shapes);
    }

    void anIdIsTheSameInQuotesOrNot() {
        const auto keys = parsed<Relevant>(manyIds).keys;
        QVERIFY(keys.at(0) == keys.at(1) && keys[0] == keys.at(2) && keys.at(4) == keys.at(5));
        QVERIFY(keys[0] != keys[3] && keys[0] != keys[4]);
    }

    void readsEveryOtherMessage() {
        QCOMPARE(parsed<Correction>(correction).id.text(), "me");
        QVERIFY(parsed<Hit>(hit).accepted == false && parsed<Hit>(hit).rewoundTo == 0.5);
        QVERIFY(parsed<Net>(net).snapshot == Net::Snapshot::Late && !parsed<Net>(net).loss);
        QCOMPARE(parsed<Counters>(counters).values.at("drawCalls"), 12);
        const auto level = parsed<World>(world);
        QVERIFY(level.seed == "42" && level.tileSize == 16 && level.origin.x == 8);
        QVERIFY(level.grid->walkable({1, 0}) && !level.grid->walkable({1, 1}));
        QCOMPARE(parsed<Draw>(draw).lines.at(0).size(), 2U);
        QCOMPARE(parsed<Draw>(draw).labels.at(0).text, "goal");
        QCOMPARE(parsed<Mark>(mark).text, "here");
        QCOMPARE(parsed<Gap>(gap).frames, 3);
        QVERIFY(std::holds_alternative<Unknown>(must(Parser().parse(laterType))));
    }

    void aMalformedLineIsNamedAndTheNextIsRead() {
        for (const auto& [text, cause] : malformedLines) {
            const auto lines = StreamReader().read(helloLine("client", "p") + "\n" + text + "\n" +
                                                   frameLine(1, ""));
            QCOMPARE(lines.size(), 3U);
            QCOMPARE(lines[1].number, 3);
            VERIFY_CONTAINS(messageOf(lines[1].message), cause);
            QVERIFY(lines[2].message);
        }
    }

    void readsTheSameHoweverTheBytesAreSavedAndDivided() {
        const std::string text =
            "\xef\xbb\xbf\r\n" + helloLine("client", "p") + " \r\n" + gap + "\r\n\n" + mark;
        QVERIFY(rc::check([&] {
            StreamReader reader;
            std::vector<std::int64_t> numbers;
            const auto note = [&](const std::vector<Line>& lines) {
                for (const Line& line : lines) {
                    numbers.push_back(line.message ? line.number : -1);
                }
            };
            for (std::size_t at = 0; at < text.size();) {
                const auto length = *rc::gen::inRange<std::size_t>(1, 40);
                note(reader.read(text.substr(at, length)));
                at += length;
            }
            note(reader.finish());
            RC_ASSERT(numbers == (std::vector<std::int64_t>{2, 4, 6}));
        }));
    }

    void aLinePastTheLimitIsRefusedBeforeItEnds() {
        StreamReader reader;
        reader.read(helloLine("client", "p"));
        const auto refused = reader.read(std::string(longestLine + 1, 'x'));
        VERIFY_CONTAINS(messageOf(refused.at(0).message), "limit of 16 MiB");
        const auto next = reader.read("xxx\n" + frameLine(1, ""));
        QVERIFY(next.size() == 1 && next[0].number == 3 && next[0].message);
    }

    void aStreamMustOpenWithAuthOrHello() {
        const std::string hello = helloLine("client", "p");
        QCOMPARE(StreamReader().read(auth + hello).size(), 1U);
        for (const std::string& opening :
             {std::string("POST / HTTP/1.1\r\n\r\n"), frameLine(1, ""), auth + frameLine(1, "")}) {
            StreamReader reader;
            QVERIFY(reader.read(opening + hello).empty());
            VERIFY_CONTAINS(reader.refusal().value().message.c_str(), "must open with 'hello'");
        }
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(protocol_test, seedscope::test::ProtocolTest)
#include "protocol_test.moc"

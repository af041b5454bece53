#include "netdebug/protocol/stream_reader.h"
#include "tests/family/family.h"
#include "tests/support/test.h"

#include <map>
#include <set>

using namespace seedscope;
using namespace seedscope::family;

Q_DECLARE_METATYPE(Part)

namespace {

std::string bytesOf(const Game& game) {
    std::string bytes;
    for (const Stream& stream : game.streams) {
        bytes += stream.text;
    }
    return bytes;
}

} // namespace

class FamilyTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<Part>("part");
        QTest::newRow("tuning") << Part::Tuning;
        QTest::newRow("held out") << Part::HeldOut;
    }

    void aSeedAlwaysGivesTheSameBytes() {
        QFETCH_GLOBAL(const Part, part);
        const Part other = part == Part::Tuning ? Part::HeldOut : Part::Tuning;
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            const std::string bytes = bytesOf(makeGame(part, seed));
            QVERIFY(bytes != bytesOf(makeGame(other, seed)));
            QVERIFY(bytes != bytesOf(makeGame(part, seed + 20)));
            QVERIFY(bytes == bytesOf(makeGame(part, seed)));
        }
    }

    void everyLineParses() {
        QFETCH_GLOBAL(const Part, part);
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            const Game game = makeGame(part, seed);
            QCOMPARE(game.streams.size(), game.lags.size() + 1);
            for (const Stream& stream : game.streams) {
                const auto lines = protocol::StreamReader().read(stream.text);
                // A phone that joins a short game late sends ten frames a second, or fewer.
                QVERIFY(lines.size() > 40);
                QCOMPARE(std::ssize(lines), std::ranges::count(stream.text, '\n'));
                for (const protocol::Line& line : lines) {
                    QVERIFY2(line.message,
                             line.message ? "" : line.message.error().message.c_str());
                }
            }
        }
    }

    void aHundredSeedsAreBalanced() {
        QFETCH_GLOBAL(const Part, part);
        std::map<std::size_t, int> gamesByFaults;
        std::map<std::string_view, int> plantings;
        std::map<std::string_view, std::set<std::string>> ways;
        for (std::uint64_t seed = 1237; seed < 1337; ++seed) {
            const Game game = makeGame(part, seed);
            ++gamesByFaults[game.faults.size()];
            for (const Fault& fault : game.faults) {
                const std::string_view cause = *std::ranges::find(causes, fault.cause);
                ++plantings[cause];
                ways[cause].insert(fault.way);
                QVERIFY(fault.from < fault.to);
            }
        }
        QCOMPARE(gamesByFaults, (std::map<std::size_t, int>{{0, 25}, {1, 55}, {2, 20}}));
        for (const std::string_view cause : causes) {
            QVERIFY(plantings[cause] >= 4 && plantings[cause] <= 8);
            QVERIFY(ways[cause].size() >= 2);
        }
    }
};

SEEDSCOPE_TEST(family_test, FamilyTest)
#include "family_test.moc"

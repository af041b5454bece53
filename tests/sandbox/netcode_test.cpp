#include "netdebug/sandbox/game/movement.h"
#include "tests/sandbox/match.h"

namespace seedscope::sandbox {
namespace {

using test::messageOf;

/// What the server had at each tick, and what a client showed then.
class Record {
public:
    Record(Match& match, const Client& client, double seconds)
        : tickRate_(match.options.tickRate), player_(client.visit()->welcome.player) {
        match.run(seconds, [&] {
            truth_[match.server->tick()] = match.space().entities();
            shown_[match.now] = client.view(match.now);
        });
    }

    /// The lag within a second either way that fits best, and the error that it leaves.
    struct Fit {
        double lag = 0;
        double error = 0;
    };

    [[nodiscard]] Fit fit(bool ofOwnPlayer) const {
        Fit best{0, errorAt(0, ofOwnPlayer)};
        for (int halving = 1; halving <= 20; ++halving) {
            const double stride = std::ldexp(1, -halving);
            for (const double lag : {best.lag - stride, best.lag + stride}) {
                const double error = errorAt(lag, ofOwnPlayer);
                best = error < best.error ? Fit{lag, error} : best;
            }
        }
        return best;
    }

private:
    /// The mean distance in tiles, over the frames at least a second from either end.
    [[nodiscard]] double errorAt(double lag, bool ofOwnPlayer) const {
        double sum = 0;
        int count = 0;
        for (const auto& [time, entities] : shown_) {
            if (time < shown_.begin()->first + 1.1 || time > shown_.rbegin()->first - 1.1) {
                continue;
            }
            const double tick = (time - lag) * tickRate_;
            const auto before = static_cast<Tick>(tick);
            for (std::size_t i = 0; i < entities.size(); ++i) {
                if ((entities[i].id == player_) == ofOwnPlayer) {
                    const Point from = truth_.at(before)[i].position;
                    const Point to = truth_.at(before + 1)[i].position;
                    sum += distance(entities[i].position, from + (to - from) * (tick - before));
                    ++count;
                }
            }
        }
        return sum / count;
    }

    int tickRate_;
    EntityId player_;
    std::map<Tick, std::vector<EntityState>> truth_;
    std::map<double, std::vector<EntityState>> shown_;
};

} // namespace

class NetcodeTest : public QObject {
    Q_OBJECT

private slots:
    void showsTheServersPositionsAtOneLag_data() {
        QTest::addColumn<int>("tickRate");
        QTest::addColumn<double>("lag");
        QTest::addColumn<double>("jitter");
        QTest::addRow("no lag") << 30 << 0.0 << 0.0;
        QTest::addRow("slow ticks") << leastTickRate << 0.09 << 0.015;
        QTest::addRow("fast ticks") << mostTickRate << 0.04 << 0.004;
        QTest::addRow("far and unsteady") << 30 << 0.4 << 0.04;
    }

    void showsTheServersPositionsAtOneLag() {
        QFETCH(const int, tickRate);
        QFETCH(const double, lag);
        QFETCH(const double, jitter);
        Match match(1, {.monsters = 8, .tickRate = tickRate});
        Match::Bot& bot = match.join({lag, jitter});
        match.join();
        match.run(3);
        const Record record(match, bot.client, 8);

        const Record::Fit others = record.fit(false);
        QCOMPARE_LT(others.error, 1e-5);
        QCOMPARE_LT(std::abs(others.lag - lag / 2 - interpolationDelayFor(jitter)), jitter + 0.005);
        const Record::Fit own = record.fit(true);
        QCOMPARE_LT(own.error, 1e-5);
        QCOMPARE_LT(own.lag, -lag / 2);
        QCOMPARE(bot.corrections, 0);
        QCOMPARE(bot.snapshots[Arrival::Late] + bot.snapshots[Arrival::Lost], 0);
        QCOMPARE_LT(std::abs(*bot.client.visit()->roundTrip - lag), 2 * jitter + 0.01);
    }

    void survivesHeavyLossAndChurn() {
        Match match(3, {.monsters = 40});
        const Conditions bad{0.22, 0.04, 0.25};
        Match::Bot& veteran = match.join(bad);
        Random random(1, "churn");
        for (int round = 0; round < 60; ++round) {
            match.join(bad, {.space = fmt::format("dungeon-{}", random.between(1, 2))});
            if (match.bots.size() > 5) {
                match.bots.erase(std::next(match.bots.begin(), random.between(1, 5)));
            }
            match.run(random.uniform(0.1, 4));
        }
        match.run(4);
        QCOMPARE(match.space(0).players().size() + match.space(1).players().size(), 5U);
        for (const Match::Bot& bot : match.bots) {
            const Space& space = match.space(bot.client.visit()->welcome.space.back() - '1');
            QCOMPARE(bot.client.visit()->level.digest, space.level().digest);
            QVERIFY(std::ranges::equal(bot.client.view(match.now), space.entities(), {},
                                       &EntityState::id, &EntityState::id));
        }
        const double lost = veteran.snapshots[Arrival::Lost];
        QCOMPARE_LT(std::abs(lost / match.server->tick() - bad.loss), 0.02);
        QCOMPARE_GT(veteran.corrections, 0);
        const Record record(match, veteran.client, 10);
        QCOMPARE_LT(record.fit(false).error, 0.02);
        QCOMPARE_LT(record.fit(true).error, 0.02);
    }

    void playsTheSameForTheSameSeeds() {
        const auto play = [](Seed seed) {
            Match match(seed);
            match.join({0.1, 0.03, 0.3});
            match.run(5);
            return match.space().entities();
        };
        QVERIFY(play(4) == play(4));
        QVERIFY(play(4) != play(5));
    }

    void rejoinsARestartedServer() {
        Match match(1);
        const Client& client = match.join({.lag = 0.1}).client;
        match.run(2);
        match.server.reset();
        match.run(1);
        QVERIFY(client.view(match.now).empty());
        match.serve(2);
        match.run(2);
        QCOMPARE(client.visit()->level.digest, match.space().level().digest);
        QCOMPARE(client.view(match.now).size(), match.space().entities().size());
    }

    void keepsTimeThroughAStall() {
        Match match;
        Match::Bot& bot = match.join({.lag = 0.1});
        match.run(6);
        for (const double stall : {0.5, 2.5}) {
            match.now += stall;
            match.run(2);
            QCOMPARE_LT(match.now - match.server->tickTime(), 1.0 / match.options.tickRate);
            QCOMPARE_LT(Record(match, bot.client, 4).fit(true).error, 1e-5);
        }
    }

    void dropsAndCountsMalformedPackets() {
        Match match;
        const auto link = match.network.dial();
        const PeerId peer = link->receive(0)->peer;
        for (const Packet& packet :
             {Packet{}, Packet(50, 0xff), encode(Input{0, 1, {{127, 0}}}), encode(Join{}),
              encode(Join{}), encode(Snapshot{}), encode(Input{0, 1'000'000, {{127, 0}}})}) {
            link->send(peer, packet, Delivery::Reliable, 0);
        }
        match.run(1);
        QCOMPARE(match.server->traffic().malformed, 2U);
        QCOMPARE(match.space().players().size(), 1U);
        QCOMPARE(match.space().players().begin()->second.command, Command{});
    }

    void buildsOnlyTheServersDungeonFromItsOwnRooms() {
        const Match match;
        const Level& level = match.space().level();
        const auto answerTo = [&](const std::string& roomSet, const std::string& digest) {
            MemoryNetwork network;
            const auto server = network.listen();
            Client client({}, network.dial());
            test::must(client.update(0));
            server->send(server->receive(0)->peer,
                         encode(Welcome{"a", 1, 30, roomSet, level.message, digest}),
                         Delivery::Reliable, 0);
            return messageOf(client.update(0));
        };
        const auto bundled = std::get<std::string>(match.space().recipe().values.at("room_set"));
        QCOMPARE(answerTo(bundled, level.digest), "(no error)");
        VERIFY_CONTAINS(answerTo(bundled, "another"), "the tiles differ. Pass --room-set");
        VERIFY_CONTAINS(answerTo("some/folder", level.digest), "not made of bundled rooms");
    }
};

} // namespace seedscope::sandbox

SEEDSCOPE_TEST(netcode_test, seedscope::sandbox::NetcodeTest)
#include "netcode_test.moc"

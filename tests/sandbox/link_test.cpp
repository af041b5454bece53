#include "genlib/core/random.h"
#include "netdebug/sandbox/clock_offset.h"
#include "netdebug/sandbox/link/conditioner.h"
#include "netdebug/sandbox/link/memory_link.h"
#include "netdebug/sandbox/link/meters.h"
#include "netdebug/sandbox/messages.h"
#include "tests/support/test.h"

#include <rapidcheck.h>

namespace seedscope::sandbox {
namespace {

const Snapshot snapshot{3,
                        900,
                        Echo{1.5, 2.25, 2.5},
                        {{1, EntityKind::Monster, Activity::Chasing, {3.5, 70.125}},
                         {70'000, EntityKind::Player, Activity::Walking, {1.0 / 1024, 0}}}};

const Message samples[] = {Join{"dungeon-é"},
                           Welcome{"dungeon-1", 25, 128, "bundled:keep", {0, 127, 255}, "abc"},
                           Refusal{{"a", "b"}}, Input{0.5, 12, {{-128, 127}, {0, -1}}}, snapshot};

/// When each of a thousand packets, sent at time 0, reaches the server.
std::vector<double> arrivals(Conditions conditions, Delivery delivery, Seed seed) {
    MemoryNetwork network;
    const auto server = network.listen();
    Conditioner client(network.dial(), conditions, seed);
    const PeerId peer = client.receive(0)->peer;
    server->receive(0);
    for (int i = 0; i < 1000; ++i) {
        client.send(peer, {}, delivery, 0);
    }
    std::vector<double> times;
    for (int millisecond = 0; millisecond < 200; ++millisecond) {
        client.receive(millisecond / 1e3);
        while (server->receive(millisecond / 1e3)) {
            times.push_back(millisecond);
        }
    }
    return times;
}

} // namespace

class LinkTest : public QObject {
    Q_OBJECT

private slots:
    void readsWhatItWrote() {
        for (const Message& message : samples) {
            const auto read = decode(encode(message));
            QVERIFY(read && read->index() == message.index());
            QCOMPARE(encode(*read), encode(message));
        }
        const auto read = std::get<Snapshot>(*decode(encode(snapshot)));
        QVERIFY(read.entities == snapshot.entities);
        QCOMPARE(read.echo->heardAt, 2.25);
        QCOMPARE(std::get<Join>(*decode(encode(samples[0]))).space, "dungeon-é");
        QCOMPARE(std::get<Input>(*decode(encode(samples[3]))).commands[0].x, -128);
    }

    void refusesCutPaddedAndImpossiblePackets() {
        for (const Message& message : samples) {
            Packet packet = encode(message);
            for (std::size_t size = 0; size < packet.size(); ++size) {
                QVERIFY(!decode(std::span(packet).first(size)));
            }
            packet.push_back(0);
            QVERIFY(!decode(packet));
        }
        QVERIFY(!decode(encode(Welcome{.tickRate = 0})));
        QVERIFY(!decode(encode(Snapshot{.entities = {{2}, {2}}})));
    }

    void acceptsOnlyWhatItCouldHaveWritten() {
        QVERIFY(rc::check([](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& damage) {
            for (const Message& message : samples) {
                for (const auto& [place, byte] : damage) {
                    Packet packet = encode(message);
                    packet[place % packet.size()] = byte;
                    if (const auto read = decode(packet)) {
                        RC_ASSERT(encode(*read) == packet);
                    }
                }
            }
        }));
    }

    void delaysAndLosesAsAsked() {
        const Conditions conditions{.lag = 0.2, .jitter = 0.02, .loss = 0.25};
        const auto times = arrivals(conditions, Delivery::Unreliable, 1);
        QVERIFY(times.size() > 700 && times.size() < 800);
        QCOMPARE(times.front(), 81);
        QCOMPARE(times.back(), 120);
        QCOMPARE(arrivals(conditions, Delivery::Unreliable, 1), times);
        QVERIFY(arrivals(conditions, Delivery::Unreliable, 2) != times);
        QCOMPARE(arrivals(conditions, Delivery::Reliable, 1), std::vector<double>(1000, 100));
    }

    void countsLostPacketsButNotOvertakenOnes() {
        LossMeter meter;
        int lost = 0;
        for (const int sequence : {50, 52, 51, 51, 54}) {
            lost += meter.add(sequence);
        }
        QCOMPARE(lost, 0);
        for (int sequence = 55; sequence < 70; ++sequence) {
            lost += meter.add(sequence);
        }
        QCOMPARE(lost, 1);
        QCOMPARE(*meter.share(), 1.0 / 20);
    }

    void measuresTheLastSecond() {
        RateMeter meter;
        meter.add(100, 0.5);
        meter.add(30, 1.25);
        QCOMPARE(meter.perSecond(1.25), 130);
        QCOMPARE(meter.perSecond(2), 30);
    }

    void holdsAClockStillUntilItHasDrifted() {
        ClockOffset offset(0.03);
        Random random(1, "jitter");
        double now = 0;
        const auto feed = [&](double truth, int samples) {
            for (int i = 0; i < samples; ++i) {
                offset.add(truth + random.uniform(-0.02, 0.02), now += 0.05);
            }
        };
        feed(7, 20);
        const double first = offset.seconds();
        feed(7, 500);
        feed(6, 30); // The late packets after a stall.
        QCOMPARE(offset.seconds(), first);
        feed(7.2, 500);
        QVERIFY(std::abs(offset.seconds() - 7.2) < 0.03);
    }
};

} // namespace seedscope::sandbox

SEEDSCOPE_TEST(link_test, seedscope::sandbox::LinkTest)
#include "link_test.moc"

#include "genlib/formats/sweep_csv.h"
#include "tests/support/worlds.h"

#include <rapidcheck.h>

#include <atomic>
#include <latch>
#include <thread>

using namespace seedscope;
using namespace seedscope::test;

/// The order, stopping and sharding of sweeps, with a generator that each test writes.
class SweepTest : public QObject {
    Q_OBJECT

    static constexpr Seed lastSeed = std::numeric_limits<Seed>::max();
    static constexpr SeedRange allSeeds = {0, lastSeed};

    static Plan planWith(Runner runner) {
        static Runner next;
        static const Generator generator = {
            .metrics = {{.key = "count", .whole = true}, {.key = "share"}},
            .prepare = [](Inputs&) -> Result<Runner> { return std::move(next); }};
        next = std::move(runner);
        return must(tryPlan(Recipe(generator)));
    }

    static Result<Artifact> echo(Seed seed, const RunOptions& /*options*/ = {}) {
        return Artifact{.metrics = {static_cast<double>(seed % 1000), 0}};
    }

    static Result<Artifact> untilStopped(const RunOptions& options) {
        while (!options.stop.stop_requested()) {
            std::this_thread::yield();
        }
        return cancelled();
    }

private slots:
    void rowsComeInOrderOnTheCallingThread() {
        const Plan plan = planWith(echo);
        const std::thread::id caller = std::this_thread::get_id();
        for (const int threads : {1, 2, 7, 64}) {
            for (const SeedRange seeds : {SeedRange{5, 5}, {0, 40}, {lastSeed - 30000, lastSeed}}) {
                Seed next = seeds.first;
                sweep(plan, seeds, threads, [&](const SweepRow& row) {
                    const bool right = row.seed == next && *row.metrics == echo(next)->metrics &&
                                       std::this_thread::get_id() == caller;
                    next += right ? 1 : 0;
                    return right;
                });
                QCOMPARE(next, seeds.last + 1);
            }
        }
    }

    void everyThreadWorksAtOnce() {
        constexpr int threads = 64;
        std::latch together(threads);
        const Plan plan = planWith([&](Seed seed, const RunOptions&) {
            together.arrive_and_wait();
            return echo(seed);
        });
        int rows = 0;
        sweep(plan, {1, threads}, threads, [&](const SweepRow&) { return ++rows > 0; });
        QCOMPARE(rows, threads);
    }

    void workersRunAheadOfTheCallerButNotWithoutEnd() {
        std::atomic<int> runs = 0;
        const Plan plan = planWith([&](Seed seed, const RunOptions&) {
            ++runs;
            return echo(seed);
        });
        sweep(plan, allSeeds, 2, [&](const SweepRow&) {
            if (QTest::qWaitFor([&] { return runs >= 30; })) {
                QTest::qSleep(200);
            }
            return false;
        });
        QCOMPARE_GE(runs.load(), 30);
        QCOMPARE_LT(runs.load(), 10000);
    }

    void aStopCancelsTheRunsInProgress() {
        std::stop_source stop;
        const Plan plan = planWith([&](Seed seed, const RunOptions& options) {
            if (seed == 2) {
                stop.request_stop();
            }
            return untilStopped(options);
        });
        int rows = 0;
        const auto count = [&](const SweepRow&) { return ++rows > 0; };
        sweep(plan, allSeeds, 3, count, stop.get_token());
        sweep(planWith(echo), allSeeds, 3, count, stop.get_token());
        QCOMPARE(rows, 0);
    }

    void aCallerThatHasEnoughCancelsThemToo() {
        const Plan plan = planWith([](Seed seed, const RunOptions& options) {
            return seed == 0 ? echo(seed) : untilStopped(options);
        });
        int rows = 0;
        sweep(plan, allSeeds, 4, [&](const SweepRow&) { return ++rows == 0; });
        QCOMPARE(rows, 1);
    }

    void anExceptionReachesTheCallerInItsTurn() {
        const Plan plan = planWith([](Seed seed, const RunOptions&) {
            return seed == 700 ? throw std::bad_alloc() : echo(seed);
        });
        int rows = 0;
        QVERIFY_THROWS_EXCEPTION(
            std::bad_alloc, sweep(plan, allSeeds, 3, [&](const SweepRow&) { return ++rows > 0; }));
        QCOMPARE(rows, 700);
    }

    void shardsFollowEachOtherAndAreEven() {
        QVERIFY(rc::check([] {
            const Seed span =
                *rc::gen::element<Seed>(0, 1, 5, 63, 64, 1000, lastSeed - 1, lastSeed);
            const Seed first = *rc::gen::element<Seed>(0, lastSeed - span);
            const std::uint64_t count = *rc::gen::inRange(1, 100);
            std::optional<SeedRange> before;
            for (std::uint64_t number = 1; number <= count; ++number) {
                const std::optional<SeedRange> block =
                    Shard{number, count}.of({first, first + span});
                RC_ASSERT(block.has_value() == (number - 1 <= span));
                if (block) {
                    RC_ASSERT(block->first == (before ? before->last + 1 : first));
                    RC_ASSERT(block->first <= block->last);
                    RC_ASSERT(span / count - (block->last - block->first) <= Seed{1});
                    before = block;
                }
            }
            RC_ASSERT(before->last == first + span);
        }));
        QVERIFY((Shard{lastSeed, lastSeed}.of(allSeeds) == SeedRange{lastSeed, lastSeed}));
    }

    void aRowIsOneLineAndItsErrorIsText() {
        const Generator& generator = *planWith(echo).recipe().generator;
        std::string table = csvHeader(generator);
        appendCsvRow(table, {lastSeed, std::vector{2e7, 0.1 + 0.2}}, generator);
        appendCsvRow(table, {7, unmet("=1+1,\"a\"\r\n@b;=2; c")}, generator);
        QCOMPARE(table.c_str(), "seed,count,share,error\n"
                                "18446744073709551615,20000000,0.30000000000000004,\n"
                                "7,,,\"failed: =1+1,\"\"a\"\"  @b; =2; c\"\n");
    }
};

SEEDSCOPE_TEST(sweep_test, SweepTest)
#include "sweep_test.moc"

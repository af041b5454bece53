#include "genlib/explore/sweep.h"
#include "genlib/formats/link.h"
#include "genlib/generators/registry.h"
#include "tests/support/worlds.h"

#include <set>

using namespace seedscope;
using namespace seedscope::test;

/// What has to hold for every generator.
class GeneratorsTest : public QObject {
    Q_OBJECT

    static std::string catalogueOf(const Generator& generator) {
        std::string text;
        for (const Preset& preset : generator.presets) {
            const Plan plan = must(tryPlan(Recipe(generator, preset)));
            for (const Seed seed : {Seed{1}, std::numeric_limits<Seed>::max()}) {
                const Artifact artifact = must(plan.run(seed, {.threads = 2}));
                text += fmt::format("{}, revision {}, seed {}: {}\n", preset.name,
                                    generator.revision, seed, digestOf(artifact));
                for (std::size_t i = 0; i < generator.metrics.size(); ++i) {
                    text +=
                        fmt::format("  {} {}\n", generator.metrics[i].key, artifact.metrics.at(i));
                }
            }
        }
        return text;
    }

    static const Generator& current() {
        QFETCH_GLOBAL(int, index);
        return generators()[index];
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<int>("index");
        for (int i = 0; i < std::ssize(generators()); ++i) {
            QTest::newRow(generators()[i].name.c_str()) << i;
        }
    }

    void matchesItsCatalogue() {
        const QString name = QString::fromStdString(current().name) + ".txt";
        const QByteArray made = QByteArray::fromStdString(catalogueOf(current()));
        if (made != bytesOf(SEEDSCOPE_SOURCE_DIR "/tests/golden/" + name)) {
            QFile file(QDir(SEEDSCOPE_BIN_DIR "/..").absoluteFilePath(name));
            file.open(QFile::WriteOnly);
            file.write(made);
            QFAIL(qPrintable(
                "Seeds give other results. If that is meant, raise the revision and copy " +
                file.fileName() + " to tests/golden/."));
        }
    }

    void presetsDiffer() {
        std::set<std::string> digests;
        for (const Preset& preset : current().presets) {
            digests.insert(digestOf(must(generate(Recipe(current(), preset)))));
        }
        QVERIFY(digests.size() >= 3);
        QCOMPARE(digests.size(), current().presets.size());
    }

    void stepsLeadToTheResult() {
        const Plan plan = planOf(current().name);
        const Artifact whole = must(plan.run(4, {.listSteps = true}));
        QVERIFY(must(plan.run(4)).steps.empty());
        QVERIFY(whole.steps.size() > 3);
        std::set<std::string> digests;
        for (int step = 0; step < std::ssize(whole.steps); ++step) {
            const Artifact midway = must(plan.run(4, {.untilStep = step}));
            digests.insert(digestOf(midway));
            QCOMPARE(midway.bounds, whole.bounds);
            QCOMPARE(midway.metrics.empty(), step + 1 < std::ssize(whole.steps));
            QVERIFY(midway.metrics.empty() || digestOf(midway) == digestOf(whole));
        }
        QVERIFY(digests.size() + 2 >= whole.steps.size());
    }

    void theEndsOfEachRangeGiveAResultOrAReason() {
        AssetCache cache;
        for (const Param& param : current().params) {
            std::vector<double> ends;
            if (const auto* whole = std::get_if<IntegerParam>(&param.type)) {
                ends = {whole->range.least, whole->usual.value_or(whole->range).most};
            } else if (const auto* real = std::get_if<RealParam>(&param.type)) {
                ends = {real->range.least, real->range.most};
            }
            for (const double end : ends) {
                const Recipe recipe =
                    recipeOf(current().name, {fmt::format("{}={}", param.key, end)});
                const Result<Artifact> made =
                    Plan::prepare(recipe, cache).and_then([](const Plan& plan) {
                        return plan.run(1);
                    });
                if (made) {
                    QVERIFY2(std::ranges::all_of(made->metrics,
                                                 [](double value) { return std::isfinite(value); }),
                             toLink(recipe).c_str());
                } else {
                    QVERIFY2(messageOf(made).contains(param.key.c_str()) ||
                                 messageOf(made).contains("room_count"),
                             qPrintable(messageOf(made)));
                }
            }
        }
    }

    void aSweepGivesEachSeedOnceAndInOrder() {
        const Plan plan = planOf(current().name);
        constexpr Seed last = std::numeric_limits<Seed>::max();
        Seed expected = last - 20;
        sweep(plan, {expected, last}, 3, [&](const SweepRow& row) {
            const bool right =
                row.seed == expected && *row.metrics == must(plan.run(expected)).metrics;
            expected += right ? 1 : 0;
            return right;
        });
        QCOMPARE(expected, 0);
    }
};

SEEDSCOPE_TEST(generators_test, GeneratorsTest)
#include "generators_test.moc"

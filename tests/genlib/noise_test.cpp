#include "genlib/noise/fractal_noise.h"
#include "tests/support/worlds.h"

#include <hwy/targets.h>
#include <libnoise/noise.h>

using namespace seedscope;
using namespace seedscope::test;

class NoiseTest : public QObject {
    Q_OBJECT

    static double fromLibnoise(const std::vector<Octave>& octaves, Cell tile) {
        noise::module::Perlin perlin;
        perlin.SetOctaveCount(1);
        double sum = 0;
        for (const Octave& octave : octaves) {
            perlin.SetSeed(octave.seed);
            const Point at = octave.origin + tile.corner() * octave.step;
            sum += octave.amplitude * perlin.GetValue(at.x, 0, at.y);
        }
        return sum;
    }

private slots:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void equalsLibnoise_data() {
        QTest::addColumn<double>("step");
        for (const double step :
             {1e-4, 4.0 / 1024, 0.06, 0.37, 1.0, 1.9, 4.0, 4.01, 77.7, 2048.0}) {
            QTest::addRow("%g", step) << step;
        }
    }

    void equalsLibnoise() {
        QFETCH(double, step);
        const std::vector<Octave> octaves = octavesOf({.step = step}, qHash(step));
        // Past one strip and one band, and no multiple of any vector.
        for (const Cell size : {Cell{301, 19}, Cell{3, 530}}) {
            const Raster<float> field = fractalNoise(size, octaves);
            double worst = 0;
            for (const Cell tile : cellsOf(field)) {
                worst = std::max(worst, std::abs(field[tile] - fromLibnoise(octaves, tile)));
            }
            QVERIFY2(worst < 1e-5, qPrintable(QString::number(worst)));
        }
    }

    void everyInstructionSetAndThreadCountGivesTheSameBits() {
        const Plan island =
            planOf("island", {"width=333", "height=601", "octaves=11", "lacunarity=2.3"});
        const Artifact expected = must(island.run(5));
        QCOMPARE(digestOf(must(island.run(5, {.threads = 7}))), digestOf(expected));
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            const Artifact artifact = must(island.run(5));
            QVERIFY2(digestOf(artifact) == digestOf(expected), hwy::TargetName(target));
            QCOMPARE(artifact.metrics, expected.metrics);
        }
    }

    void seedsThatShareTheirLowBitsDiffer() {
        const auto field = [](Seed seed) {
            return fractalNoise({16, 16}, octavesOf({.step = 0.1}, seed));
        };
        QVERIFY(field(1) != field(1 + (Seed{1} << 16U)));
        QVERIFY(field(1) != field(1 + (Seed{1} << 48U)));
    }
};

SEEDSCOPE_TEST(noise_test, NoiseTest)
#include "noise_test.moc"

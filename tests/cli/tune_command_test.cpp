#include "tests/support/command_line.h"

#include <QTemporaryDir>

using namespace seedscope::test;

class TuneCommandTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    Finished run(const QString& line) { return runCli(line.split(' '), folder_.path()); }

private slots:
    void aSweepOfOtherSeedsBearsOutTheMean() {
        const Finished tuned =
            run("tune jigsaw --target dead_ends=20 --vary room_count -o a.recipe --json");
        QCOMPARE(tuned.status, 0);
        QCOMPARE(tuned.json()["changes"].toObject().keys(), QStringList{"room_count"});
        const Finished swept = run("sweep a.recipe --seeds 5001..7000 --json");
        QVERIFY(std::abs(swept.json()["metrics"]["dead_ends"]["mean"].toDouble() - 20) < 0.5);
    }

    void tunesTowardTheGoalsOfARecipeAndKeepsThem() {
        QFile recipe(folder_.filePath("goal.recipe"));
        QVERIFY(recipe.open(QIODevice::WriteOnly));
        recipe.write(R"({"generator": "digger", "goals": [
            {"name": "loopy", "targets": {"loops": "3..", "room_count": "20..30"}}]})");
        recipe.close();
        const Finished tuned = run("tune goal.recipe -o b.recipe --json");
        QCOMPARE(tuned.status, 0);
        QVERIFY(tuned.json()["before"]["share"].toDouble() < 0.8);
        const Finished swept = run("sweep b.recipe --seeds 1..2000 --goal loopy --json");
        QCOMPARE(swept.json()["matches"].toArray().size() / 2000.0,
                 tuned.json()["after"]["share"].toDouble());
        QVERIFY(swept.json()["matches"].toArray().size() >= 1900);
    }

    void anAimOutOfReachIsStatusOne() {
        const Finished tuned = run("tune jigsaw --target loops=50.. --vary sprawl -o c.recipe");
        QCOMPARE(tuned.status, 1);
        VERIFY_CONTAINS(tuned.out, "Not met");
    }

    void badInputWritesNothing_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("part");
        QTest::newRow("metric") << "--target lops=3" << "Did you mean 'loops'?";
        QTest::newRow("stem") << "--target rooms=3" << "Did you mean 'room_count'?";
        QTest::newRow("comparison") << "--target loops>=3" << "2..5 for a range";
        QTest::newRow("twice") << "--target loops=3 --target loops=4" << "two targets";
        QTest::newRow("parameter") << "--target loops=3 --vary sprall" << "Did you mean 'sprawl'?";
        QTest::newRow("folder") << "--target loops=3 --vary room_set" << "neither a number nor";
        QTest::newRow("share") << "--target loops=3.. --share 120%" << "--share";
        QTest::newRow("no goals") << "--vary sprawl" << "has no goals";
    }

    void badInputWritesNothing() {
        QFETCH(QString, options);
        QFETCH(QString, part);
        const Finished tuned = run("tune jigsaw -o bad.recipe " + options);
        QCOMPARE(tuned.status, 2);
        VERIFY_CONTAINS(tuned.err, part);
        QVERIFY(!QFile::exists(folder_.filePath("bad.recipe")));
    }
};

SEEDSCOPE_TEST(tune_command_test, TuneCommandTest)

#include "tune_command_test.moc"

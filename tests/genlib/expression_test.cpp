#include "genlib/explore/goal.h"
#include "genlib/formats/recipe_json.h"
#include "genlib/generators/registry.h"
#include "tests/support/test.h"

#include <rapidcheck.h>

using namespace seedscope;
using namespace seedscope::test;

namespace {

const Generator toy{.name = "toy", .metrics = {{"rooms"}, {"loops"}, {"order_share"}}};

bool holds(std::string_view text, const std::vector<double>& metrics, Seed seed = 1) {
    return must(Expression::parse(text, toy)).holds({seed, metrics});
}

Result<Recipe> recipeWith(const std::string& goals) {
    return parseRecipeJson(R"({"generator": "jigsaw", "Goals": )" + goals + "}", {});
}

QStringList conditionsOf(std::string_view text) {
    QStringList texts;
    for (const Expression& part : must(Expression::parse(text, toy)).conditions()) {
        texts << QString::fromStdString(std::string(part.text()));
    }
    return texts;
}

} // namespace

class ExpressionTest : public QObject {
    Q_OBJECT

private slots:
    void answers_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<bool>("expected");
        const auto row = [](const char* text, bool expected) {
            QTest::newRow(text) << text << expected;
        };
        row("rooms > 25 && loops >= 2", true);
        row("rooms > 30 && loops >= 2", false);
        row("rooms > 30 || loops >= 2", true);
        row("loops == 2 || loops == 0 && rooms == 0", true);
        row("(loops == 2 || loops == 0) && rooms == 0", false);
        row("Rooms = 30 AND NOT loops != 2", true);
        row("rooms ≥ 30 and loops ≤ 1", false);
        row("rooms - loops * 10 == 10", true);
        row("rooms - 10 - 10 == 10", true);
        row("rooms / loops / 5 == 3", true);
        row("-loops < -1", true);
        row("1 < loops <= 2", true);
        row("2 < loops < 5", false);
        row("order_share == 33.3%", true);
        row("order_share>3e-1", true);
        row("abs(loops - rooms) == max(28, min(loops, 1))", true);
        row("!failed", true);
    }

    void answers() {
        QFETCH(QString, text);
        QFETCH(bool, expected);
        QCOMPARE(holds(text.toStdString(), {30, 2, 0.333}), expected);
    }

    void seedsAreNotRounded() {
        const Seed last = std::numeric_limits<Seed>::max();
        QVERIFY(holds("seed == 18446744073709551615", {0, 0, 0}, last));
        QVERIFY(!holds("seed == 18446744073709551614", {0, 0, 0}, last));
        QVERIFY(holds("seed > 18446744073709551614", {0, 0, 0}, last));
    }

    void aFailedSeedHasNoMetrics() {
        for (const char* text : {"loops == 0", "loops != 0", "!(loops > 0)", "min(1, loops) < 9"}) {
            QVERIFY2(!holds(text, {}), text);
        }
        QVERIFY(holds("failed || loops > 0", {}));
        QVERIFY(holds("failed && seed == 1", {}));
    }

    void mistakesAreNamed_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("part");
        QTest::newRow("misspelt") << "lops > 2" << "Did you mean 'loops'?";
        QTest::newRow("bare") << "rooms > 2 && loops" << "'loops > 0'";
        QTest::newRow("cut") << "rooms >" << "followed by a metric or a number";
        QTest::newRow("open") << "(rooms > 2" << "followed by ')'";
        QTest::newRow("one ampersand") << "rooms > 2 & loops > 1" << "column 11";
        QTest::newRow("comma") << "order_share > 0,4" << "Use a point";
        QTest::newRow("range") << "loops == 2..5" << "'2..5' is no number";
        QTest::newRow("truth") << "failed > 0" << "'failed' is a condition";
        QTest::newRow("empty") << " " << "empty";
        QTest::newRow("deep") << QString(500, '(') << "nests";
        QTest::newRow("long") << QString(5000, '1') << "4096";
    }

    void mistakesAreNamed() {
        QFETCH(QString, text);
        QFETCH(QString, part);
        VERIFY_CONTAINS(messageOf(Expression::parse(text.toStdString(), toy)), part);
    }

    void anyTextParsesOrIsRefused() {
        const auto word =
            rc::gen::element<std::string>("loops", "seed", "failed", "(", ")", "!", "-", "*", "<",
                                          "==", "&&", "||", "min", ",", "1", "%", ".", " ");
        QVERIFY(rc::check([&] {
            const auto words =
                *rc::gen::resize(8, rc::gen::container<std::vector<std::string>>(word));
            const std::string text =
                std::accumulate(words.begin(), words.end(), std::string("loops"));
            const Result<Expression> parsed = Expression::parse(text, toy);
            const bool sound = parsed ? Expression::parse(parsed->text(), toy).has_value()
                                      : !parsed.error().message.empty();
            RC_ASSERT(sound);
        }));
    }

    void conditionsAreTheOutermostParts() {
        QCOMPARE(conditionsOf("rooms>1 && (loops<2 || loops>4) && 1<rooms<9"),
                 QStringList({"rooms>1", "(loops<2 || loops>4)", "1<rooms<9"}));
        QCOMPARE(conditionsOf("rooms>1 && loops<2 || failed"),
                 QStringList({"rooms>1 && loops<2", "failed"}));
        QCOMPARE(conditionsOf("(rooms>1 && loops<2)"), QStringList({"rooms>1", "loops<2"}));
        QCOMPARE(conditionsOf("1 < rooms < 9"), QStringList{"1 < rooms < 9"});
    }

    void passRatesShowTheBlocker() {
        PassRates rates(must(Expression::parse("rooms > 1 && loops > 7", toy)));
        for (int i = 0; i < 10; ++i) {
            rates.add({1, std::vector<double>(3, i)});
        }
        QCOMPARE(rates.matches(), 2U);
        QCOMPARE(rates.parts()[0].passed, 8U);
        QCOMPARE(rates.parts()[0].blocked, 0U);
        QCOMPARE(rates.parts()[1].blocked, 6U);
    }

    void aGoalHoldsExactlyWithinItsRanges() {
        QVERIFY(rc::check([](std::int16_t a, std::int16_t b, std::int16_t value) {
            const Range range{std::min(a, b) / 7.0, std::max(a, b) / 7.0};
            RC_ASSERT(must(parseTargetRange(toText(range))) == range);
            const Expression meets = must(expressionOf({{"loops", range}}, toy));
            for (const double loops : {value / 7.0, range.least, range.most}) {
                RC_ASSERT(meets.holds({1, std::vector<double>(3, loops)}) ==
                          (loops >= range.least && loops <= range.most));
            }
        }));
    }

    void goalsAreKeptInARecipe() {
        const Recipe typed = must(recipeWith(
            R"([{"Name": "Short & Winding", "Targets": {"LOOPS": "2..", "unreachable": 0}}])"));
        const Goal goal = must(findGoal(typed, "short & winding"));
        QVERIFY(must(expressionOf(goal, *typed.generator)).text() ==
                "loops >= 2 && unreachable == 0");
        QVERIFY(must(parseRecipeJson(toRecipeJson(typed, {}), {})) == typed);

        const auto refusalOf = [](const char* goals) { return messageOf(recipeWith(goals)); };
        VERIFY_CONTAINS(refusalOf(R"([{"name": "a", "targets": {"lops": 1}}])"), "mean 'loops'");
        VERIFY_CONTAINS(refusalOf(R"([{"name": "a", "targets": {"loops": "5..2"}}])"),
                        "write 2..5");
        VERIFY_CONTAINS(refusalOf(R"({"a": {"loops": 1}})"), "a list like");
    }
};

SEEDSCOPE_TEST(expression_test, ExpressionTest)

#include "expression_test.moc"

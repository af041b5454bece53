#include "app/studio/debug/findings_panel.h"
#include "tests/debug/debug_window.h"

#include <QComboBox>

namespace seedscope::test {

class FindingsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<DebugWindow> ui_;

    /// From 8 s on, the client has entity 3 in the wrong place.
    static MadeUpGame faultyGame(const std::string& space = {}) {
        return {
            .shown = [](int id,
                        double t) { return wander(id, t) + Vec3{id == 3 && t > 8 ? 4.0 : 0.0, 0}; },
            .seconds = 20,
            .space = space};
    }

    [[nodiscard]] const std::vector<Finding>& findings() const {
        return ui_->workspace->session().monitor().findings();
    }

    [[nodiscard]] QWidget* cardOf(const Finding& finding) const {
        return ui_->find<QWidget>(QString("finding.%1").arg(finding.number));
    }

    void verifyEvidenceOf(const Finding& finding) const {
        QCOMPARE(ui_->cursor(), finding.evidence.t);
        QTRY_VERIFY(ui_->scene().view == TimeView::LagAligned && ui_->scene().t == ui_->cursor());
        QCOMPARE(ui_->world().followed(), 3U);
        QVERIFY(ui_->transport().loop()->contains(finding.from));
        QVERIFY(ui_->timeline().scale().range.contains(finding.from));
        QTRY_VERIFY(ui_->longestError() > 40);
        QCOMPARE(ui_->plot("evidence").size(), finding.evidence.chart.size());
    }

private slots:
    void init() { ui_ = std::make_unique<DebugWindow>(); }
    void cleanup() { ui_.reset(); }

    void aHealthyFileSaysWhatWasCompared() {
        const MadeUpGame game{.seconds = 20};
        ui_->open({game.server(), game.client()});
        VERIFY_CONTAINS(ui_->text("findings"), "No desync found");
        VERIFY_CONTAINS(ui_->text("findings"), "Compared p1 with the server for ");
        VERIFY_CONTAINS(ui_->text("findings"), "5 entities");
    }

    void aLoneClientIsNotCalledHealthy() {
        ui_->open({MadeUpGame().client()});
        VERIFY_CONTAINS(ui_->text("findings"), "Nothing compared");
    }

    void aFaultyFileOpensOnTheEvidence() {
        ui_->open({faultyGame().server(), faultyGame().client()});
        QCOMPARE(findings().size(), 1U);
        const Finding& finding = findings().front();
        verifyEvidenceOf(finding);
        for (const std::string& part : {infoOf(finding.cause).title, finding.summary,
                                        finding.valueText(), infoOf(finding.cause).fix}) {
            VERIFY_CONTAINS(ui_->text("findings"), QString::fromStdString(part));
        }
        VERIFY_CONTAINS(ui_->text("findings"), rangeText({finding.from, finding.to}) + " · rat 3");

        auto* chart = ui_->find<TimePlot>("plot.evidence");
        const double t = chart->scale().range.middle();
        QTest::mouseClick(chart, Qt::LeftButton, {}, {qRound(chart->scale().x(t)), 80});
        QVERIFY(std::abs(ui_->cursor() - t) < 0.1);

        ui_->press(Qt::Key_Escape);
        QVERIFY(ui_->window.findChild<TimePlot*>("plot.evidence") == nullptr);
        QVERIFY(!ui_->transport().loop());
        const QRectF bar = ui_->timeline().areaOf(1).bar(ui_->timeline().lanes()[1].findings.at(0));
        QTest::mouseClick(&ui_->timeline(), Qt::LeftButton, {}, bar.center().toPoint());
        verifyEvidenceOf(finding);
    }

    void aLiveFindingWaitsForAClickAndThenGoesToItsSpace() {
        const MadeUpGame lobby{.seconds = 3, .space = "a lobby"};
        ui_->connectPeer(lobby.server());
        QTRY_COMPARE(ui_->cursor(), 3.0);
        ui_->connectPeer(faultyGame("b").server());
        ui_->connectPeer(faultyGame("b").client());
        QTRY_VERIFY_WITH_TIMEOUT(ui_->text("findings").contains("Usual fix"), 30'000);
        QCOMPARE(ui_->transport().state(), Transport::State::Live);
        QCOMPARE(ui_->find<QComboBox>("stage")->currentText(), "a lobby");

        const Finding finding = findings().front();
        QTest::mouseClick(cardOf(finding), Qt::LeftButton);
        QCOMPARE(ui_->find<QComboBox>("stage")->currentText(), "b");
        verifyEvidenceOf(finding);
    }

    void theKeysGoRoundTheFindings() {
        MadeUpGame other = faultyGame();
        other.shown = [](int id, double t) {
            return wander(id, t) + Vec3{0, id == 2 && t > 14 ? 5.0 : 0.0};
        };
        ui_->open({other.server(), faultyGame().client(), other.client("p2")});
        QCOMPARE(findings().size(), 2U);
        ui_->press(Qt::Key_N);
        QCOMPARE(ui_->world().followed(), 2U);
        ui_->press(Qt::Key_N);
        QCOMPARE(ui_->world().followed(), 3U);
        ui_->press(Qt::Key_N, Qt::ShiftModifier);
        QCOMPARE(ui_->cursor(), findings().back().evidence.t);
    }

    void aRewindErrorShowsAHit() {
        const MadeUpGame game{.seconds = 20};
        std::string server = game.server();
        std::string client = game.client();
        for (int t = 4; t < 18; ++t) {
            const std::string hit = fmt::format(",'id':{},'by':0,'target':3", t);
            server += messageLine("hit", t + 0.05,
                                  hit + fmt::format(",'accepted':false,'rewound_to':{}", t));
            client += messageLine("hit", t + MadeUpGame::clientClockAhead, hit);
        }
        ui_->open({server, client});
        QCOMPARE(findings().at(0).cause, Cause::RewindError);
        QCOMPARE(ui_->world().hit().value().review.t, findings().front().evidence.t);

        ui_->press(Qt::Key_Home);
        QTRY_VERIFY(!ui_->world().hit());
        VERIFY_CONTAINS(ui_->text("highlight"), "Rewind error");
        ui_->press(Qt::Key_Escape);
        QVERIFY(!ui_->transport().loop());
    }

    void aRulesFileSetsAnAcceptedFindingAside() {
        ui_->open({faultyGame().server(), faultyGame().client()});
        const QString file = ui_->folder.filePath("known.rules");
        const auto use = [&](const std::string& rules) {
            must(writeFile(file.toStdString(), rules));
            ui_->answerFileDialog(
                file, [&] { ui_->window.findChild<QAction*>("debug.rules")->trigger(); });
        };
        use(fmt::format("[accept {}]\n", infoOf(findings().front().cause).name));
        QTRY_VERIFY_WITH_TIMEOUT(ui_->text("findings").contains("Nothing new"), 30'000);
        VERIFY_CONTAINS(ui_->text("findings"), " · accepted");
        VERIFY_CONTAINS(ui_->text("findings"), "known.rules");

        use("[accept nonsense]\n");
        VERIFY_CONTAINS(ui_->text(), "line 1");
        VERIFY_CONTAINS(ui_->text("findings"), " · accepted");

        ui_->window.findChild<QAction*>("debug.noRules")->trigger();
        DebugWindow::waitFor([this] { return !ui_->workspace->isBusyWithFiles(); });
        verifyEvidenceOf(findings().front());
    }

    void aRestartSetsOldFindingsAsideAndEndGoesToTheNewRun() {
        ui_->connectPeer(faultyGame().server());
        ui_->connectPeer(faultyGame().client());
        QTRY_VERIFY_WITH_TIMEOUT(ui_->text("findings").contains("Usual fix"), 30'000);
        ui_->press(Qt::Key_N);
        ui_->peers.clear();
        QTRY_VERIFY(ui_->workspace->session().ended());

        const MadeUpGame mended;
        ui_->connectPeer(mended.server());
        QTRY_VERIFY(ui_->text("findings").contains(" · earlier run"));
        QCOMPARE(ui_->find<QComboBox>("stage")->currentText(), "run 1");
        ui_->press(Qt::Key_End);
        QTRY_COMPARE(ui_->cursor(), mended.seconds);
        QCOMPARE(ui_->find<QComboBox>("stage")->currentText(), "run 2");
    }

    void aFloodOfFindingsIsPagedAndTheirTextStaysText() {
        std::vector<Finding> flood;
        flood.reserve(1000);
        for (int i = 0; i < 1000; ++i) {
            flood.push_back({.summary = fmt::format("<img src=x> {}", i), .number = i});
        }
        FindingsPanel panel;
        panel.setFindings(Trace(), flood, 777);
        const auto labels = panel.findChildren<QLabel*>();
        QVERIFY(labels.size() < 300);
        QVERIFY(std::ranges::all_of(
            labels, [](auto* each) { return each->textFormat() == Qt::PlainText; }));
        QCOMPARE(panel.chosenCard()->accessibleName(), "<img src=x> 777");
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(findings_test, seedscope::test::FindingsTest)
#include "findings_test.moc"

#include "tests/debug/debug_window.h"
#include "widgets/hud/hud.h"

#include <QComboBox>
#include <QDirIterator>
#include <QSettings>

namespace seedscope::test {

class WorkspaceTest : public QObject {
    Q_OBJECT

    std::unique_ptr<DebugWindow> ui_;

    void connectGame(const MadeUpGame& game = {}) {
        ui_->connectPeer(game.server());
        ui_->connectPeer(game.client());
        QTRY_VERIFY(ui_->text("peer.p1").contains("Lag 150 ms, predicts 50 ms ahead"));
        QTRY_VERIFY(ui_->longestError() > 5);
        const Vec3 last = game.truth(4, game.seconds - game.lag);
        QTRY_VERIFY(distance(ui_->scene().find(4)->position, last) < 0.01);
    }

    void enter(const QString& address) {
        DebugWindow::type(ui_->find<QLineEdit>("address"), address);
    }

    [[nodiscard]] QPoint pixelOf(EntityKey key) const {
        const Point place = ui_->scene().projection(ui_->scene().find(key)->position);
        return ui_->world().view().toScreen(place).toPoint();
    }

    [[nodiscard]] int redPixels() const {
        const QImage image = ui_->world().grab().toImage();
        int count = 0;
        for (const Cell at : CellRange{{image.width(), image.height()}}) {
            const QRgb pixel = image.pixel(at.x, at.y);
            count += qRed(pixel) > 2 * std::max(qGreen(pixel), qBlue(pixel)) ? 1 : 0;
        }
        return count;
    }

private slots:
    void init() { ui_ = std::make_unique<DebugWindow>(); }

    void cleanup() { ui_.reset(); }

    void attachesFromTheEmptyScreenToAGameThatIsNotOurs() {
        if (!outsideData("traces").exists()) {
            QSKIP("the outside traces are absent");
        }
        for (const char* file : {"healthy-2/server.jsonl", "healthy-2/p1.jsonl"}) {
            ui_->click("Attach…");
            enter(QString::fromStdString(ui_->peers.emplace_back().listen(traceFile(file)).text()));
        }
        QTRY_VERIFY(ui_->text("peer.p1").contains("Lag 214 ms"));
        VERIFY_CONTAINS(ui_->text("peer.p1"), "clocks by epoch alone");
        for (const char* graph : {"roundTrip", "jitter", "loss", "error"}) {
            QTRY_COMPARE(ui_->plot(graph).size(), 1U);
        }
        QVERIFY(std::abs(ui_->plot("roundTrip").front().values.back() - 228) < 30);
        QTRY_COMPARE(ui_->scene().peers.at(1).entities.size(), 5U);
    }

    void aBadAddressOrAPortInUseStaysInTheDialogWithItsReason() {
        const QString taken = QString::number(ui_->peers.emplace_back().listen("").port);
        ui_->click("Listen…");
        enter("port");
        VERIFY_CONTAINS(ui_->text(), "'port' does not end in a port");
        enter(taken);
        VERIFY_CONTAINS(ui_->text(), "127.0.0.1:" + taken + ": the port is in use");
        QCOMPARE(ui_->find<QLineEdit>("address")->text(), taken);
        enter("0");
        QTRY_VERIFY(ui_->text("listener").contains("Open to games on this computer"));
    }

    void aTokenFromTheDialogGuardsTheListenerAndIsNeverStored() {
        ui_->click("Listen…");
        QTest::keyClicks(ui_->find<QLineEdit>("token"), "open-sesame");
        DebugWindow::type(ui_->find<QLineEdit>("origins"), "no origin");
        VERIFY_CONTAINS(ui_->text(), "is not an origin");
        ui_->find<QLineEdit>("origins")->setText("https://example.com");
        enter("0");
        const PeerHub& hub = ui_->workspace->session().hub();
        QCOMPARE(hub.access().origins, std::vector<std::string>{"https://example.com"});
        QTRY_VERIFY(ui_->text("listener").contains("with the token"));
        if (hub.webListening()) {
            VERIFY_CONTAINS(ui_->text("listener"),
                            "ws://127.0.0.1:" + QString::number(hub.webListening()->port));
        }
        ui_->connectPeer(MadeUpGame().client("stranger"));
        QTRY_VERIFY(!hub.lastRefusal().empty());
        ui_->connectPeer("{\"type\":\"auth\",\"token\":\"open-sesame\"}\n" + MadeUpGame().server());
        QTRY_VERIFY(ui_->scene().find(4) != nullptr);
        QCOMPARE(ui_->workspace->session().trace().peers().size(), 1U);

        const QDir home = ui_->home;
        ui_->window.close();
        ui_.reset();
        QSettings().sync();
        int files = 0;
        for (QDirIterator each(home.path(), QDir::Files, QDirIterator::Subdirectories);
             each.hasNext(); ++files) {
            QVERIFY(must(readFile(each.next().toStdString(), 1U << 30U)).find("sesame") ==
                    std::string::npos);
        }
        QVERIFY(files > 0);
    }

    void noTwoActionsShareAKey() {
        QMap<QKeySequence, QString> owners;
        for (const QAction* action : ui_->window.findChildren<QAction*>()) {
            for (const QKeySequence& key : action->shortcuts()) {
                QVERIFY2(!owners.contains(key),
                         qPrintable(action->text() + " and " + owners.value(key)));
                owners[key] = action->text();
            }
        }
        QVERIFY(owners.size() > 30);
    }

    void theTwoLinesOfTheEmptyScreenAreEnough() {
        ui_->connectPeer(ui_->text()
                             .section(QRegularExpression("(?=\\{\"type\":\"hello)"), 1)
                             .section('\n', 0, 1)
                             .toStdString() +
                         '\n');
        QTRY_VERIFY(ui_->scene().find(7) != nullptr && ui_->world().isVisible());
        QTRY_VERIFY(ui_->world().rect().contains(pixelOf(7)));
        QTRY_VERIFY(ui_->text("peer.p1").contains("No server"));
    }

    void theAlignedViewTakesTheLagOut() {
        connectGame();
        QTRY_VERIFY(!ui_->plot("error").empty() && ui_->plot("error")[0].values.back() > 0.2);
        ui_->click("Lag-aligned");
        QTRY_VERIFY(ui_->longestError() < 1 && ui_->plot("error")[0].values.back() < 0.01);
        QCOMPARE(ui_->scene().peers.at(1).entities.size(), 5U);
        QTest::keyClick(&ui_->window, Qt::Key_L);
        QTRY_VERIFY(ui_->longestError() > 5);
    }

    void aClientWhoseStreamRunsBehindIsStillShown() {
        const MadeUpGame game{.seconds = 60};
        ui_->connectPeer("").play(game.server(), MadeUpGame::serverEpoch + 6);
        ui_->connectPeer("").play(game.client(), MadeUpGame::serverEpoch + 3);
        QTRY_VERIFY(ui_->text("peer.p1").contains("Lag 150 ms"));
        QTRY_VERIFY(ui_->longestError() > 5);
    }

    void layersAndChannelsSwitchOff() {
        connectGame();
        ui_->showTab(SideTabs::Layers);
        ui_->peers[0].send(messageLine("draw", 1, ",'channel':'a & b','lines':[[[0,0],[5,5]]]"));
        QTRY_COMPARE(ui_->scene().drawings.size(), 1U);
        QTRY_VERIFY(ui_->window.findChild<QWidget*>("layer.channel.a & b") != nullptr);
        QTRY_VERIFY(ui_->window.findChild<QWidget*>("layer.channel.a & b")->isVisible());
        QVERIFY(redPixels() > 300 && ui_->scene().find(1)->trail.size() > 5);
        for (const char* layer : {"Drawing: a && b", "Server's hit-boxes", "Trails", "p1"}) {
            ui_->click(layer);
        }
        QTRY_VERIFY(ui_->scene().drawings.empty() && ui_->scene().peers.size() == 1);
        QVERIFY(ui_->scene().find(1)->trail.empty());
        QCOMPARE(redPixels(), 0);
    }

    void pointingTellsAndClickingFollows() {
        connectGame();
        WorldView& world = ui_->world();
        // Pointing again each time, in case the view is still settling under the pointer.
        const auto factsOfFour = [&] {
            QTest::mouseMove(&world, pixelOf(4));
            return world.factsAtPointer();
        };
        QTRY_VERIFY(factsOfFour().size() > 2);
        QCOMPARE(world.factsAtPointer()[0].value, "rat 4");
        VERIFY_CONTAINS(world.factsAtPointer()[2].value, "off by");

        QTest::mouseClick(&world, Qt::LeftButton, {}, pixelOf(4));
        QTest::keyClick(&ui_->window, Qt::Key_C);
        const double scale = world.view().scale;
        QTRY_VERIFY((pixelOf(4) - world.rect().center()).manhattanLength() < 6);
        QVERIFY(std::abs(world.view().scale / scale - 1) < 1e-6);
        QTest::mousePress(&world, Qt::LeftButton, {}, {50, 50});
        QTest::mouseMove(&world, {150, 50});
        QTest::mouseRelease(&world, Qt::LeftButton, {}, {150, 50});
        QVERIFY(!world.followed());
    }

    void fitRecoversFromAStrayEntity() {
        connectGame();
        const double scale = ui_->world().view().scale;
        ui_->peers[1].leave();
        QTRY_VERIFY(ui_->text("peer.p1").contains("gone"));
        ui_->peers[0].send(frameLine(6.1, "{\"id\":1,\"p\":[1e6,0]}"));
        QTRY_VERIFY(ui_->world().view().scale < scale / 100);
        ui_->peers[0].send(frameLine(6.2, "{\"id\":8,\"p\":[0,0]},{\"id\":9,\"p\":[9,9]}"));
        QTRY_VERIFY(ui_->scene().find(9) != nullptr);
        QTest::keyClick(&ui_->window, Qt::Key_F);
        QTRY_VERIFY(ui_->world().view().scale > scale / 2);
    }

    void theHudOpensOnF3() {
        connectGame();
        ui_->peers[1].send(
            messageLine("counters", 505,
                        ",'values':{'frameTime':0.0125,'calls':90,'drawCalls':12,"
                        "'textureBindings':7,'shaderSwitches':3,'vertexCount':640,'own':5}"));
        QTest::keyClick(&ui_->window, Qt::Key_F3);
        const Hud* hud = ui_->find<Hud>();
        QTRY_COMPARE(hud->rows().size(), 3U);
        QCOMPARE(hud->rows()[1].cells,
                 QStringList({"p1", "12.50 ms", "90", "12", "7", "3", "640"}));
        QCOMPARE(hud->rows()[1].others, "own 5");
        QVERIFY(hud->rows()[2].cells[1].section(' ', 0, 0).toDouble() > 0);
        QTest::keyClick(&ui_->window, Qt::Key_F3);
        QVERIFY(!hud->isVisible());
    }

    void thePickerChoosesASpace() {
        connectGame({.space = "a"});
        ui_->peers[0].send(frameLine(6, "{\"id\":99,\"p\":[0,0]}", ",\"space\":\"b\""));
        auto* picker = ui_->find<QComboBox>("stage");
        QTRY_COMPARE(picker->count(), 2);
        QTest::keyClick(picker, Qt::Key_Down);
        QTRY_VERIFY(ui_->scene().find(99) != nullptr);
        QCOMPARE(ui_->scene().peers.size(), 1U);
    }

    void aPeerGoesAndReturns() {
        connectGame();
        ui_->peers[1].leave();
        QTRY_VERIFY(ui_->text("peer.p1").contains("gone"));
        ui_->connectPeer(MadeUpGame{.lag = 0.3}.client());
        QTRY_VERIFY(ui_->text("peer.p1 (2)").contains("Lag 300 ms"));
        VERIFY_CONTAINS(ui_->text("peer.p1 (2)"), "1 restart");
        QTRY_VERIFY(ui_->text("peer.p1 (2)").contains("silent"));
    }

    void aMalformedLineIsShownAsTextWithItsNumber() {
        ui_->connectPeer(helloLine("client", "<b>p1</b>") + "<i>oops\n" + frameLine(1, ""));
        QTRY_VERIFY(
            ui_->text("peer.<b>p1</b>").contains("1 line skipped\nLine 2: not JSON: '<i>oops'"));
        const auto* card = ui_->find<QWidget>("peer.<b>p1</b>");
        for (const QLabel* label : card->findChildren<QLabel*>()) {
            QCOMPARE(label->textFormat(), Qt::PlainText);
        }
        VERIFY_CONTAINS(card->toolTip(), "&lt;i&gt;oops");
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(workspace_test, seedscope::test::WorkspaceTest)
#include "workspace_test.moc"

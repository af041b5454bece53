#include "netdebug/capture/open_trace.h"
#include "tests/debug/debug_window.h"

#include <QSettings>
#include <QStatusBar>
#include <QToolButton>

namespace seedscope::test {

class RecordingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<DebugWindow> ui_;
    const MadeUpGame game_;

    [[nodiscard]] RunRecorder& recorder() const { return ui_->workspace->session().recorder(); }

    static QStringList archived() { return QDir(ArchiveSlot::folder()).entryList({"*.seedcap"}); }

    static double endOf(const QString& file) {
        const std::filesystem::path path = file.toStdString();
        const auto trace = must(openTrace({&path, 1}));
        const Peer* server = serverOf(*trace, "");
        return server != nullptr ? server->frames("")->lastTime() : 0;
    }

    /// Gives the file, once the run is in it.
    QString record(const MadeUpGame& game) {
        ui_->connectPeer(game.server());
        DebugWindow::waitFor(
            [&] { return ui_->cursor() == game.seconds && ui_->world().isVisible(); });
        DebugWindow::waitFor(
            [&] { return ui_->window.findChild<QAction*>("debug.save")->isEnabled(); });
        return recorder().file();
    }

    void closeRun() { ui_->press(Qt::Key_W, Qt::ControlModifier); }

    void saveAs(const QString& file) {
        ui_->answerFileDialog(file, [this] { ui_->press(Qt::Key_S, Qt::ControlModifier); });
        QTRY_VERIFY(ui_->window.statusBar()->currentMessage().startsWith("Saved"));
    }

private slots:
    void init() {
        ui_ = std::make_unique<DebugWindow>();
        QSettings().clear();
        QDir(ArchiveSlot::folder()).removeRecursively();
    }

    void cleanup() { ui_.reset(); }

    void aRunIsOnDiskWhileItGoesOnAndOpensAgain() {
        const QString file = record(game_);
        ui_->press(Qt::Key_Space);
        ui_->peers.front().send(frameLine(6.1, "{\"id\":42,\"p\":[1,2]}"));
        QTRY_COMPARE(endOf(file), 6.1);
        QTRY_VERIFY(ui_->find<QToolButton>("recording")->text().endsWith("kB"));
        VERIFY_CONTAINS(ui_->find<QToolButton>("recording")->toolTip(), QFileInfo(file).fileName());
        closeRun();
        QCOMPARE(archived(), QStringList{QFileInfo(file).fileName()});
        ui_->open(QStringList{file});
        ui_->press(Qt::Key_End);
        QTRY_VERIFY(ui_->scene().find(42) != nullptr);
    }

    void listeningToNobodyLeavesNoFile() {
        must(ui_->workspace->session().listen("0"));
        ui_->workspace->session().stopListening();
        QTRY_VERIFY(!recorder().hasBegun());
        QCOMPARE(QDir(ArchiveSlot::folder()).entryList(QDir::Files | QDir::Hidden), QStringList());
    }

    void theBudgetHoldsAtOnceShowsOnTheTimelineAndPersists() {
        const QString file = record(game_);
        QTest::mouseClick(ui_->find<QToolButton>("recording"), Qt::LeftButton);
        DebugWindow::type(ui_->find<QLineEdit>("budget"), "plenty");
        VERIFY_CONTAINS(ui_->text(), "'plenty' is not a size");
        DebugWindow::type(ui_->find<QLineEdit>("budget"), "1 TB");
        VERIFY_CONTAINS(ui_->text(), "the next run would delete this one");
        DebugWindow::type(ui_->find<QLineEdit>("budget"), "300 kB");
        QCOMPARE(ArchiveSettings::load().budget, 300'000U);
        ui_->connectPeer(MadeUpGame{.entities = 40, .seconds = 60}.client());
        QTRY_COMPARE(ui_->find<QToolButton>("recording")->text(), "Recording · last 300 kB");
        QVERIFY(QFileInfo(file).size() <= 300'000);
        QTRY_VERIFY(ui_->timeline().lanes().back().dropped.has_value());
    }

    void onlyAutomaticRecordingsAreEverClearedAway() {
        const QDir folder(ArchiveSlot::folder());
        QStringList files;
        for (int run = 0; run < 4; ++run) {
            files << record(game_);
            if (run == 3) {
                QVERIFY(QFile::remove(files[0]));
                saveAs(files[0]);
            }
            closeRun();
        }
        const QString renamed = folder.filePath("2001-01-01_00-00-00.seedcap");
        QVERIFY(QFile::copy(files[1], renamed));
        const auto size = static_cast<std::uint64_t>(QFileInfo(files[3]).size());
        ArchiveSettings{.oldBudget = size * 3 / 2}.store();
        const QString running = record(game_);
        QVERIFY(QFile::exists(files[0]) && QFile::exists(renamed) && QFile::exists(files[3]));
        QVERIFY(!QFile::exists(files[1]) && !QFile::exists(files[2]));

        // Another studio spares the file that this one is writing.
        must(ArchiveSlot::claim(1));
        QVERIFY(QFile::exists(running) && !QFile::exists(files[3]));
    }

    void withoutDatedFilesARunCanStillBeSaved() {
        ArchiveSettings{.keeps = false}.store();
        record(game_);
        saveAs(ui_->folder.filePath("bug"));
        closeRun();
        QCOMPARE(endOf(ui_->folder.filePath("bug.seedcap")), game_.seconds);
        QCOMPARE(archived(), QStringList());
    }

    void openStreamsSaveAsOneRecording() {
        ui_->open({game_.server(), game_.client()});
        saveAs(ui_->folder.filePath("both.seedcap"));
        ui_->open(QStringList{ui_->folder.filePath("both.seedcap")});
        QTRY_VERIFY(ui_->text("peer.p1").contains("Lag 150 ms"));
    }

    void aFolderThatCannotBeWrittenIsReportedAndTheRunIsStillShown() {
        const QString folder = ArchiveSlot::folder();
        QDir().mkpath(QFileInfo(folder).path());
        must(writeFile(folder.toStdString(), "in the way"));
        ui_->connectPeer(game_.server());
        QTRY_COMPARE(ui_->cursor(), game_.seconds);
        QTRY_VERIFY(ui_->text().contains("Not recording: cannot write in " + folder));
        QVERIFY(QFile::remove(folder));
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(recording_test, seedscope::test::RecordingTest)
#include "recording_test.moc"

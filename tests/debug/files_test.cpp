#include "app/studio/design/design_workspace.h"
#include "tests/debug/debug_window.h"

#include <QDropEvent>
#include <QMimeData>

namespace seedscope::test {

class FilesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<DebugWindow> ui_;
    const MadeUpGame game_;

    [[nodiscard]] QStringList savedGame() const {
        return saveStreams(ui_->folder.path(), {game_.server(), game_.client()});
    }

    static void drop(QWidget* target, const QStringList& files) {
        QMimeData data;
        QList<QUrl> urls;
        std::ranges::transform(files, std::back_inserter(urls), &QUrl::fromLocalFile);
        data.setUrls(urls);
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(target, &enter);
        QVERIFY(enter.isAccepted());
        QDropEvent event({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(target, &event);
    }

    static int runStudio(const QStringList& arguments, QString& complaint) {
        QProcess studio;
        studio.start(program("seedscope-studio"), arguments);
        studio.waitForFinished(60'000);
        complaint = studio.readAllStandardError();
        return studio.exitCode();
    }

private slots:
    void init() { ui_ = std::make_unique<DebugWindow>(); }
    void cleanup() { ui_.reset(); }

    void theEmptyScreenOpensStreamsAndCloseReturnsToIt() {
        const QStringList files = savedGame();
        ui_->answerFileDialog('"' + files.join("\" \"") + '"', [&] { ui_->click("Open…"); });
        QTRY_VERIFY(ui_->text("peer.p1").contains("Lag 150 ms"));
        VERIFY_CONTAINS(ui_->window.windowTitle(), "peer0.jsonl, peer1.jsonl");
        ui_->press(Qt::Key_W, Qt::ControlModifier);
        VERIFY_CONTAINS(ui_->text(), "The demo runs a small game");
        ui_->press(Qt::Key_H); // No key of the transport's may look for the run that has gone.
        ui_->connectPeer(game_.server());
        QTRY_COMPARE(ui_->cursor(), game_.seconds);
    }

    void droppedFilesGoToTheWorkspaceOfTheirKind() {
        auto* design = new DesignWorkspace;
        ui_->window.addWorkspace(design);
        ui_->window.showWorkspace(design);
        drop(design, savedGame());
        QTRY_VERIFY(ui_->workspace->isVisible() && ui_->scene().peers.size() == 2);

        const QString recipe = ui_->folder.filePath("a.recipe");
        must(writeFile(recipe.toStdString(), "not a recipe"));
        drop(ui_->workspace, {recipe});
        QVERIFY(design->isVisible());
        drop(design, {ui_->folder.path()});
        QVERIFY(ui_->workspace->isVisible());
    }

    void aFileThatCannotBeReadLeavesTheLiveRunAlone() {
        FakePeer& server = ui_->connectPeer(game_.server());
        QTRY_COMPARE(ui_->cursor(), game_.seconds);
        const QString bad = ui_->folder.filePath("<b>bad.seedcap");
        must(writeFile(bad.toStdString(), std::string(5000, 'x')));
        ui_->open(QStringList{bad});
        VERIFY_CONTAINS(ui_->text(), "<b>bad.seedcap");
        server.send(frameLine(6.1, ""));
        QTRY_COMPARE(ui_->cursor(), 6.1);
    }

    void aStreamWithNoFrameShowsItsSkippedLines() {
        ui_->open({helloLine("client", "p1") + "oops\n"});
        QTRY_VERIFY(ui_->text().contains("No frame in these files"));
        VERIFY_CONTAINS(ui_->text("peer.p1"), "Line 2: not JSON");
    }

    void theCommandLineScreenshotsFilesAndRefusesBadOnes() {
        const QString picture = ui_->folder.filePath("out.png");
        const QStringList shoot{"--screenshot", picture, "--after", "0"};
        QString complaint;
        QCOMPARE(runStudio(savedGame() + shoot, complaint), 0);
        const QImage image(picture);
        const QRgb clientColour = PeerLook().colour().rgb();
        const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
        QVERIFY(std::count(pixels, pixels + image.width() * image.height(), clientColour) > 100);

        QCOMPARE(runStudio(QStringList{"absent.seedcap"} + shoot, complaint), 2);
        VERIFY_CONTAINS(complaint, "absent.seedcap");
        QCOMPARE(runStudio(savedGame() << "--demo", complaint), 2);
        VERIFY_CONTAINS(complaint, "one run at a time");
        QCOMPARE(runStudio({"--allow-origin", "nowhere"}, complaint), 2);
        VERIFY_CONTAINS(complaint, "is not an origin");
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(files_test, seedscope::test::FilesTest)
#include "files_test.moc"

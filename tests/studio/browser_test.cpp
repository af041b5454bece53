#include "app/studio/capture/capture_browser.h"
#include "app/studio/capture/capture_rows.h"
#include "tests/studio/tester.h"

#include <QProcess>

using namespace seedscope;
using namespace seedscope::test;

/// The window on a folder of captures.
struct Browsing : Tester {
    explicit Browsing(const QString& folder) : Tester("island") {
        must(window.open({folder}));
        catchUp();
    }

    void catchUp() const {
        await([this] { return find<CaptureBrowser>()->isSettled(); }, "the browser did not settle");
    }

    [[nodiscard]] QStringList listed(int role = Qt::DisplayRole) const {
        return find<CaptureRows>()->valuesOf(role);
    }

    QStringList search(const QString& words) {
        find<QLineEdit>("captures.search")->clear();
        typeOn(words);
        catchUp();
        return listed();
    }
};

class BrowserTest : public QObject {
    Q_OBJECT

    void save(const QString& name, Capture capture, int day) {
        capture.created = fmt::format("2027-01-{:02}T12:00:00Z", day);
        QDir().mkpath(QFileInfo(home_->filePath("bugs/" + name)).path());
        must(writeCapture(capture, home_->at("bugs/" + name + ".seedcap")));
    }

    [[nodiscard]] QString bugs() const { return home_->filePath("bugs"); }

    std::optional<UserHome> home_;

private slots:
    void init() {
        home_.emplace();
        save("a", captureOf(recipeOf("streams").withSeed(4711), "<b>Dry</b> river"), 2);
        save("old/b", captureOf(recipeOf("digger"), "Sealed vault", "unreachable > 0"), 1);
    }

    void itListsTheNewestFirstAndPreviewsTheChosenOne() {
        Browsing browser(bugs());
        QCOMPARE(browser.listed(), (QStringList{"<b>Dry</b> river", "Sealed vault"}));
        QCOMPARE(browser.listed(CaptureList::SubjectRole)[0], "streams, seed 4711");
        VERIFY_CONTAINS(browser.listed(Qt::ToolTipRole)[0], "&lt;b&gt;Dry");
        QCOMPARE(browser.text("preview.note"), "<b>Dry</b> river");
        const QModelIndex last = browser.find<CaptureRows>()->model()->index(1, 0);
        QTRY_VERIFY(!last.data(CaptureList::ThumbnailRole).value<QImage>().isNull());

        browser.press(Qt::Key_Down);
        browser.catchUp();
        QCOMPARE(browser.text("preview.state"), "Does not hold: unreachable is 0");
        browser.find<QAction>("captures.copy")->trigger();
        VERIFY_CONTAINS(clipboard(), "Sealed vault");
        browser.answer("captures.html", home_->filePath("report"));
        QTRY_VERIFY(bytesOf(home_->filePath("report.html")).contains("Sealed vault"));

        browser.press(Qt::Key_Return);
        QVERIFY(browser.design->isVisible());
        QCOMPARE(browser.shown(), digestOf(must(generate(recipeOf("digger")))));
    }

    void aSearchNeedsEveryWord() {
        save("c",
             {.note = "Rubber band",
              .incident = Incident{.peers = {{"p1", "client", "nightly-88"}},
                                   .findings = {{.cause = "speed-mismatch", .peer = "p1"}}}},
             3);
        Browsing browser(bugs());
        for (const char* words : {"rubber", "SPEED-mis", "p1 band", "nightly-88"}) {
            QCOMPARE(browser.search(words), QStringList{"Rubber band"});
        }
        QCOMPARE(browser.search("4711 streams"), QStringList{"<b>Dry</b> river"});
        QCOMPARE(browser.text("captures.tally"), "1 of 3 captures");
        QCOMPARE(browser.search("4711 (digger"), QStringList());
        QCOMPARE(browser.text("captures.empty"), "Nothing matches");
    }

    void aCaptureOfNeitherSeedNorRunOpensHere() {
        save("c", {.note = "The button is cut off"}, 3);
        const Browsing browser(home_->filePath("bugs/c.seedcap"));
        QCOMPARE(browser.listed(), QStringList{"The button is cut off"});
    }

    void itFollowsTheFolder() {
        Browsing browser(bugs());
        save("a", captureOf(recipeOf("streams"), "Rewritten"), 2);
        save("new/c", captureOf(recipeOf("rooms"), "Added"), 3);
        QFile::remove(home_->filePath("bugs/old/b.seedcap"));
        QTRY_COMPARE_WITH_TIMEOUT(browser.listed(), (QStringList{"Added", "Rewritten"}), 30000);
        QTRY_COMPARE(browser.text("preview.note"), "Rewritten");
    }

    void aThousandAreAllListed() {
        for (int i = 0; i < 998; ++i) {
            QFile::copy(home_->filePath("bugs/a.seedcap"),
                        home_->filePath(QString("bugs/%1.seedcap").arg(i)));
        }
        Browsing browser(bugs());
        QCOMPARE(browser.text("captures.tally"), "1000 captures");
        QCOMPARE(browser.search("vault"), QStringList{"Sealed vault"});
    }

    void replayMarksEachAndUnreadableFilesSayWhy() {
        Capture drifted = captureOf(recipeOf("digger").withSeed(2), "Drifted");
        drifted.seed->recipe.seed = 3;
        save("c", drifted, 3);
        QFile junk(home_->write("bugs/junk.seedcap", "a shopping list"));
        QVERIFY(junk.open(QFile::ReadWrite) &&
                junk.setFileTime(QDate(2020, 1, 1).startOfDay(), QFile::FileModificationTime));
        Browsing browser(bugs());
        QCOMPARE(browser.listed().last(), "junk.seedcap");
        VERIFY_CONTAINS(browser.listed(CaptureList::SubjectRole).last(), "cannot read it: ");

        browser.press(Qt::Key_R, Qt::ControlModifier);
        browser.catchUp();
        QCOMPARE(browser.listed(CaptureList::StandingRole),
                 (QStringList{"differs", "same", "same", "error"}));
        QCOMPARE(browser.text("captures.tally"), "4 captures · 1 differs · 1 error · 2 same");
        VERIFY_CONTAINS(browser.text("preview.replay"), "tiles");
    }

    void theKeyShowsTheUsersOwnCaptures() {
        Tester tester("streams");
        tester.press(Qt::Key_B, Qt::ControlModifier);
        QTRY_COMPARE(tester.text("captures.empty"), "No captures yet");
        QCOMPARE(readBack(tester.shoot()).view.workspace, "design");
        Tester::typeOn("First");
        tester.finish();
        tester.press(Qt::Key_B, Qt::ControlModifier);
        QTRY_COMPARE(tester.find<CaptureRows>()->valuesOf(Qt::DisplayRole), QStringList{"First"});
        tester.press(Qt::Key_B, Qt::ControlModifier);
        QVERIFY(tester.design->isVisible());
    }

    void theProgramOpensAFolder() {
        const auto shot = [this](const QString& source) {
            QProcess::execute(program("seedscope-studio"),
                              {source, "--screenshot", home_->filePath("a.png")});
            return QImage(home_->filePath("a.png"));
        };
        const QImage one = shot(bugs() + "/old");
        QVERIFY(!one.isNull());
        QVERIFY(shot(bugs()) != one);
    }
};

SEEDSCOPE_TEST(browser_test, BrowserTest)
#include "browser_test.moc"

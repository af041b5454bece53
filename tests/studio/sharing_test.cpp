#include "genlib/formats/link.h"
#include "genlib/formats/recipe_json.h"
#include "tests/studio/studio.h"
#include "tests/support/command_line.h"
#include "tests/support/worlds.h"

#include <QClipboard>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

using namespace seedscope;
using namespace seedscope::test;

/// Links, files and exports.
class SharingTest : public QObject {
    Q_OBJECT

    static void paste(Studio& studio, const QString& text) {
        QGuiApplication::clipboard()->setText(text);
        studio.press(Qt::Key_V, Qt::ControlModifier);
    }

    static void answerNextQuestion(Studio& studio, QMessageBox::StandardButton answer) {
        QTimer::singleShot(0, &studio.window, [answer] {
            qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->button(answer)->click();
        });
    }

    static bool closeAnswering(Studio& studio, QMessageBox::StandardButton answer) {
        answerNextQuestion(studio, answer);
        return studio.window.close();
    }

    Folder settings_;

private slots:
    void initTestCase() { keepSettingsIn(settings_.path()); }
    void init() { QSettings().clear(); }

    void aCopiedLinkGivesTheSameResultEverywhere() {
        Studio studio("rooms");
        studio.set("merge_chance", "70");
        studio.press(Qt::Key_R);
        studio.press(Qt::Key_C);
        const QString link = QGuiApplication::clipboard()->text();
        const std::string digest = studio.shown();
        VERIFY_CONTAINS(link, ",merge_chance=0.7,room_set@");
        QCOMPARE(runCli({"generate", link, "--json"}).json()["digest"].toString().toStdString(),
                 digest);

        studio.click("generator.island");
        const std::string island = studio.shown();
        paste(studio, link);
        QCOMPARE(studio.shown(), digest);
        studio.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(studio.shown(), island);
        Studio::type(studio.find<QLineEdit>("seed"), link);
        QCOMPARE(studio.shown(), digest);
    }

    void aBadLinkIsExplainedAndLosesNothing() {
        Studio studio;
        studio.set("octaves", "3");
        paste(studio, "seedscope:island/1/7,<b>watr</b>=0.5");
        VERIFY_CONTAINS(studio.banner("mishap"), "unknown parameter '<b>watr</b>'");
        paste(studio, "hello");
        VERIFY_CONTAINS(studio.banner("mishap"), "is not a seed link");
        QCOMPARE(studio.recipe(), recipeOf("island", {"octaves=3"}));
    }

    void otherRoomsAreAnnouncedUntilAccepted() {
        Studio studio("seedscope:rooms/1/1,room_set@0123456789abcdef");
        VERIFY_CONTAINS(studio.banner("verdict"), "differ from those that this was made with");
        studio.find<QPushButton>({}, studio.find("verdict"))->click();
        studio.press(Qt::Key_N);
        studio.settle();
        QCOMPARE(studio.banner("verdict"), "");
        QVERIFY(generate(studio.recipe()));
    }

    void aSavedRecipeOpensFromTheRecentOnes() {
        Folder folder;
        Studio studio("streams");
        studio.set("fill", "80");
        studio.answer("file.save", folder.filePath("R&D"));
        const Recipe saved = must(loadRecipe(folder.at("R&D.recipe")));
        QCOMPARE(saved, recipeOf("streams", {"fill=0.8"}));
        QCOMPARE(studio.window.windowTitle(), "R&D.recipe — Seedscope");

        studio.click("generator.island");
        QCOMPARE(studio.design->document().file(), "");
        QMenu* recent = studio.design->menus()[0]->actions()[2]->menu();
        emit recent->aboutToShow();
        recent->actions().at(0)->trigger();
        QCOMPARE(studio.recipe(), saved);
    }

    void closingAsksAboutUnsavedChanges() {
        Folder folder;
        must(saveRecipe(recipeOf("streams"), folder.at("a.recipe")));
        Studio studio;
        studio.answer("file.open", folder.filePath("a.recipe"));
        studio.press(Qt::Key_N);
        VERIFY_CONTAINS(studio.window.windowTitle(), "•");
        QVERIFY(!closeAnswering(studio, QMessageBox::Cancel));
        QVERIFY(closeAnswering(studio, QMessageBox::Save));
        QCOMPARE(must(loadRecipe(folder.at("a.recipe"))).seed, 2);
    }

    void untitledWorkComesBack() {
        Studio("rooms").set("max_width", "13");
        QCOMPARE(Studio().recipe(), recipeOf("rooms", {"max_width=13"}));

        Studio("streams").press(Qt::Key_N);
        Studio studio;
        QMenu* recent = studio.design->menus()[0]->actions()[2]->menu();
        emit recent->aboutToShow();
        recent->actions().back()->trigger();
        QCOMPARE(studio.recipe(), recipeOf("rooms", {"max_width=13"}));
    }

    void savingAsksBeforeItOverwritesAColleaguesChange() {
        Folder folder;
        must(saveRecipe(recipeOf("streams"), folder.at("a.recipe")));
        Studio studio(folder.filePath("a.recipe"));
        const Recipe theirs = recipeOf("streams", {"fill=1"});
        must(saveRecipe(theirs, folder.at("a.recipe")));
        studio.press(Qt::Key_N);
        answerNextQuestion(studio, QMessageBox::Cancel);
        studio.find<QAction>("file.save")->trigger();
        QCOMPARE(must(loadRecipe(folder.at("a.recipe"))), theirs);
        answerNextQuestion(studio, QMessageBox::Yes);
        studio.find<QAction>("file.save")->trigger();
        QCOMPARE(must(loadRecipe(folder.at("a.recipe"))), studio.recipe());
    }

    void exportsEqualThoseOfTheCommandLine() {
        Folder folder;
        Studio studio("rooms");
        studio.press(Qt::Key_Comma); // a step midway is not what is exported
        for (const QString extension : {"png", "svg", "json"}) {
            runCli({"generate", "rooms", "-o", "cli." + extension}, folder.path());
            studio.answer("export." + extension, folder.filePath("studio"));
            QTRY_VERIFY(QFile::exists(folder.filePath("studio." + extension)));
        }
        QCOMPARE(bytesOf(folder.filePath("studio.json")), bytesOf(folder.filePath("cli.json")));
        QCOMPARE(bytesOf(folder.filePath("studio.svg")), bytesOf(folder.filePath("cli.svg")));
        QVERIFY(QImage(folder.filePath("studio.png")) == QImage(folder.filePath("cli.png")));
    }

    void theProgramOpensALinkAndTakesAScreenshot() {
        Folder folder;
        const auto launch = [&](const QString& source) {
            QProcess process;
            process.setEnvironment(QProcess::systemEnvironment()
                                   << "XDG_CONFIG_HOME=" + folder.path());
            process.start(program("seedscope-studio"),
                          {source, "--screenshot", folder.filePath("a.png"), "--after", "2"});
            process.waitForFinished(60000);
            return process.exitCode();
        };
        QCOMPARE(launch("seedscope:streams/1/1,fill=2"), 2);
        QCOMPARE(launch("seedscope:streams/1/1,fill=1"), 0);
        const QImage shot(folder.filePath("a.png"));
        const Colour ground = must(generate(recipeOf("streams"))).ground;
        const auto* pixels = reinterpret_cast<const QRgb*>(shot.constBits());
        const int count = shot.width() * shot.height();
        QVERIFY(std::count(pixels, pixels + count, ground) > count / 10);
    }
};

SEEDSCOPE_TEST(sharing_test, SharingTest)
#include "sharing_test.moc"

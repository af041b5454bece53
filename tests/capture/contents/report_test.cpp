#include "genlib/formats/link.h"
#include "tests/capture/contents/captures.h"
#include "widgets/report/report.h"

#include <QGuiApplication>
#include <QTextBlock>
#include <QTextDocument>

namespace seedscope::test {

class ReportTest : public QObject {
    Q_OBJECT

    Capture full_ = shareable(fullCapture(Folder()));

    static Capture saying(const std::string& text) {
        return {.note = text,
                .incident =
                    Incident{0, 1, text, {{text, text, text}}, {{text, text, {text}, 0, 1, text}}}};
    }

private slots:
    void bothReportsSayAllThatMatters() {
        for (const std::string& report : {markdownReport(full_), htmlReport(full_)}) {
            for (const std::string& part : std::vector<std::string>{
                     toLink(full_.seed->recipe), full_.seed->digest, "Seedscope " + full_.version,
                     "bundled:halls", "unreachable", "5 (does not hold)", "4.5, 6.5", "a1b2c3",
                     "d4e5f6", "The chest is out of reach.", "p1 moves 7 faster", "1.5 to 3.0 s"}) {
                VERIFY_CONTAINS(report.c_str(), part.c_str());
            }
        }
        QVERIFY(!QString::fromStdString(markdownReport(captureOf("digger"))).contains("Changed"));
    }

    void textStaysTextInMarkdown() {
        const QString text = "``` | *a* _b_ `c` <img src=x> ![d](http://e.example) &amp; ~~f~~ \\ "
                             "www.g.example";
        QTextDocument document;
        document.setMarkdown(QString::fromStdString(markdownReport(saying(text.toStdString()))));
        // Twice in the title, in the note, the trigger, four cells of findings and three of peers.
        QCOMPARE(document.toPlainText().count(text), 11);
        for (const QTextFormat& format : document.allFormats()) {
            QVERIFY(!format.isImageFormat() && !format.toCharFormat().isAnchor());
        }
        document.setMarkdown(QString::fromStdString(markdownReport(saying("a\r````\n# b\n"))));
        int headings = 0;
        for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
            headings += block.blockFormat().headingLevel() > 0 ? 1 : 0;
        }
        QCOMPARE(headings, 3);
    }

    void textStaysTextInHtml() {
        const QString page = QString::fromStdString(htmlReport(saying("\"<script>&\xff\x01")));
        QVERIFY(!page.contains("<script"));
        QCOMPARE(page.count("&quot;&lt;script&gt;&amp;\uFFFD"), 13);
    }

    void thePageHoldsItsPicturesAndNamesNoOtherFile() {
        const QString page = QString::fromStdString(htmlReport(full_));
        QCOMPARE(page.count("src=\"data:image/png;base64,"), 2);
        QCOMPARE(page.count(QRegularExpression("src=|href=|url\\(")), 2);
    }

    void theListOfContentsFollowsWhatIsLeftOut() {
        const auto listOf = [](const Capture& capture) {
            QString list;
            for (const auto& [name, detail, bytes] : contentsOf(capture)) {
                list += QString::fromStdString(
                    fmt::format("{}{}: {}\n", name, bytes > 0 ? "" : " (0)", detail));
            }
            return list;
        };
        for (const char* line :
             {"Room set: 5 files of game/rooms\n", "with the art of the rooms", "Screenshot: 16×8",
              "Streams (0): 1.0 to 3.5 s of server and p1\n", "Note: 'The chest"}) {
            VERIFY_CONTAINS(listOf(full_), line);
        }
        VERIFY_CONTAINS(listOf({.seed = withoutAssets(*full_.seed)}),
                        "Room set (0): only the digest of game/rooms");
        QCOMPARE(bytesText(999), "999 B");
        QCOMPARE(bytesText(45600), "46 kB");
        QCOMPARE(bytesText(999600), "1.0 MB");
    }
};

} // namespace seedscope::test

// Laying out text takes fonts, and so a `QGuiApplication`.
int report_test(int argc, char** argv) {
    const QGuiApplication application(argc, argv);
    seedscope::test::ReportTest test;
    return QTest::qExec(&test, argc, argv);
}
#include "report_test.moc"

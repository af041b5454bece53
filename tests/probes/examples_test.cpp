// The examples of docs/probe.md are parts of programs that work.
#include "tests/probes/recorder.h"
#include "tests/support/test.h"

#include <QRegularExpression>

namespace seedscope::test {
namespace {

QString textOf(const QString& path) {
    QFile file(source(path));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QString();
}

class ExamplesTest : public QObject {
    Q_OBJECT

    const QString examples_ = "tests/probes/examples/";
    QTemporaryDir folder_;

private slots:
    void manualQuotesTheFiles_data() {
        QTest::addColumn<QString>("file");
        QTest::newRow("cpp") << "example.cpp";
        QTest::newRow("js") << "example.js";
        QTest::newRow("gdscript") << "example.gd";
        QTest::newRow("java") << "Example.java";
        QTest::newRow("csharp") << "Example.cs";
    }

    void manualQuotesTheFiles() {
        QFETCH(const QString, file);
        const QRegularExpression fenced(QString("```%1\n([^`]+)```").arg(QTest::currentDataTag()));
        const QString quoted = fenced.match(textOf("docs/probe.md")).captured(1).simplified();
        QVERIFY(!quoted.isEmpty());
        VERIFY_CONTAINS(textOf(examples_ + file).simplified(), quoted);
    }

    /// The build compiles that of C++.
    void compiledExamplesCompile() {
        QVERIFY(QFile::exists(compile(examples_ + "Example.cs", folder_.path()).last()));
        compile(examples_ + "Example.java", folder_.path());
        QVERIFY(QFile::exists(folder_.filePath("Example.class")));
    }

    void scriptsReportAMonster_data() {
        QTest::addColumn<QStringList>("command");
        QTest::newRow("js") << QStringList{"node", folder_.filePath("example.js")};
        QTest::newRow("gdscript") << QStringList{"godot3-server", "-s",
                                                 folder_.filePath("example_tree.gd")};
    }

    /// Beside copies of the probes that have another default port, since the user's may be in use.
    void scriptsReportAMonster() {
        QFETCH(const QStringList, command);
        const int port = freePorts();
        for (const QString& path :
             QStringList{"netdebug/sdk/seedscope_probe.js", "netdebug/sdk/seedscope_probe.gd",
                         examples_ + "example.js", examples_ + "example.gd",
                         examples_ + "example_tree.gd"}) {
            QFile copy(folder_.filePath(QFileInfo(path).fileName()));
            QVERIFY(copy.open(QIODevice::WriteOnly));
            copy.write(textOf(path).replace("7471", QString::number(port)).toUtf8());
        }
        const ScriptedStudio studio(port, "");
        Program example;
        example.start(command);
        QTRY_VERIFY_WITH_TIMEOUT(!studio.heard().ticks().isEmpty(), Program::patience);
        QCOMPARE(studio.heard().lines[0]["name"], "server");
        VERIFY_CONTAINS(studio.heard().meaning().first(), "\"kind\":\"monster\"");
    }

    void javaReadsLibGdxCounters() {
        const QString path = folder_.filePath("counters.jsonl");
        Game game(compile("tests/probes/games/Game.java", folder_.path()),
                  {{"PLAY", "glCounters"}, {"FILE", path}});
        QVERIFY(game.ends());
        const QJsonObject counters{{"frameTime", 0.016},  {"calls", 90},
                                   {"drawCalls", 12},     {"textureBindings", 3},
                                   {"shaderSwitches", 2}, {"vertexCount", 600}};
        QCOMPARE(Stream::read(path).only("counters").lines.value(0)["values"], counters);
    }
};

} // namespace
} // namespace seedscope::test

SEEDSCOPE_TEST(examples_test, seedscope::test::ExamplesTest)
#include "examples_test.moc"

#include "genlib/formats/recipe_json.h"
#include "genlib/formats/source.h"
#include "tests/netdebug/live_trace.h"
#include "tests/sandbox/fake_studio.h"

#include <QProcess>

#include <csignal>

namespace seedscope::test {
namespace {

/// Its probe listens on a free port, unless the arguments say otherwise.
class Sandbox {
public:
    explicit Sandbox(const QString& command) {
        const QString probe = command.contains("--probe-") ? "" : " --probe-listen 0";
        process_.start(program("seedscope-sandbox"), QProcess::splitCommand(command + probe));
        process_.waitForStarted();
    }
    ~Sandbox() {
        process_.kill();
        process_.waitForFinished();
    }

    /// From the next line of its output, which must start with that word.
    PeerAddress address(const QByteArray& word) {
        await([&] { return process_.canReadLine(); });
        const QByteArray line = process_.readLine();
        const QByteArray start = word + " 127.0.0.1:";
        return must(PeerAddress::parse(line.startsWith(start) ? line.mid(start.size()).toStdString()
                                                              : line.toStdString()));
    }

    void signal(int number) { ::kill(static_cast<pid_t>(process_.processId()), number); }
    void closeInput() { process_.closeWriteChannel(); }

    /// Below 0 if a signal ended it.
    int status() {
        await([&] { return process_.state() == QProcess::NotRunning; });
        return process_.exitStatus() == QProcess::NormalExit ? process_.exitCode() : -1;
    }

    QString complaint() { return status() == 2 ? process_.readAllStandardError() : "(not 2)"; }

private:
    QProcess process_;
};

QString botOf(const PeerAddress& game, const QString& arguments = {}) {
    return QString("bot --server %1 %2").arg(game.port).arg(arguments);
}

} // namespace

class ProgramTest : public QObject {
    Q_OBJECT

private slots:
    void showsTheStudioAHealthyGame() {
        LiveTrace live;
        Sandbox server("serve --port 0");
        const PeerAddress game = server.address("game");
        must(live.hub.attach(server.address("probe")));
        const Sandbox bot(
            botOf(game, QString("--name p1 --lag 120 --probe-connect %1").arg(live.listen().port)));

        await([&] {
            return std::ranges::any_of(live.trace.peers(), [&](const auto& peer) {
                const Comparison* comparison = live.monitor.comparison(peer.first);
                if (!comparison || !comparison->alignment || comparison->errors.empty()) {
                    return false;
                }
                const ErrorSample& error = comparison->errors.back();
                return comparison->alignment->lag(protocol::Mode::Interpolated) > 0.15 &&
                       comparison->alignment->lag(protocol::Mode::Predicted) < -0.06 &&
                       error.sameInstant.largest > 0.5 && error.lagAligned.largest < 0.02;
            });
        });
        for (const auto& [id, peer] : live.trace.peers()) {
            QCOMPARE(peer.problemCount, 0);
        }
    }

    void reportsItsSpacesAndTheLink() {
        Sandbox server("serve --port 0 --seed 41 --spaces 3 --monsters 5 --tick-rate 20");
        Sandbox bot(botOf(server.address("game"), "--space dungeon-2 --loss 0.3 --link poor"));
        FakeStudio ofServer(server.address("probe").port);
        QCOMPARE(ofServer.next()["tick_rate"], 20);
        ofServer.next("world");
        const QJsonObject served = ofServer.next("world");
        QCOMPARE(served["space"], "dungeon-2");
        QCOMPARE(served["seed"], "42");
        QVERIFY(ofServer.next("counters").value("values")["frameTime"].toDouble() > 0);
        QCOMPARE(ofServer.next("draw")["channel"], "monster paths");

        FakeStudio ofBot(bot.address("probe").port);
        QCOMPARE(ofBot.next()["role"], "client");
        const QJsonObject rebuilt = ofBot.next("world");
        QCOMPARE(rebuilt["digest"], served["digest"]);
        QCOMPARE(rebuilt["grid"], served["grid"]);
        const QJsonArray entities = ofBot.next("frame").value("e").toArray();
        QCOMPARE(entities.size(), 6);
        QCOMPARE(entities[0]["kind"], "monster");
        QCOMPARE(entities[5]["mode"], "predicted");
        await([&] {
            const QJsonObject net = ofBot.next("net");
            return net["rtt"].toDouble() > 0.2 && net["loss"].toDouble() > 0.2 &&
                   net["bytes_in"].toDouble() > 0;
        });
    }

    void guardsItsProbeWithTheToken() {
        LiveTrace live;
        Sandbox server("serve --port 0 --token open-sesame");
        const PeerAddress game = server.address("game");
        const PeerAddress probe = server.address("probe");
        must(live.hub.setAccess({.token = "wrong"}));
        must(live.hub.attach(probe));
        await([&] { return !live.hub.attachments().at(probe).trouble.empty(); });
        QVERIFY(live.trace.peers().empty());

        must(live.hub.setAccess({.token = "open-sesame"}));
        const Sandbox bot(botOf(
            game,
            QString("--name p1 --token open-sesame --probe-connect %1").arg(live.listen().port)));
        await([&] { return live.has("server", true) && live.has("p1", true); });
    }

    void playsInTheUsersOwnRooms() {
        const QString rooms = QDir(SEEDSCOPE_SOURCE_DIR).filePath("resources/rooms/caverns");
        Recipe recipe = must(openSource("rooms"));
        must(recipe.set("room_set", rooms.toStdString()));
        const QTemporaryDir folder;
        const QString file = folder.filePath("own.recipe");
        must(saveRecipe(recipe, file.toStdString()));

        Sandbox server(QString("serve --port 0 \"%1\"").arg(file));
        const PeerAddress game = server.address("game");
        VERIFY_CONTAINS(Sandbox(botOf(game)).complaint(), "Pass --room-set");
        VERIFY_CONTAINS(Sandbox(botOf(game, "--room-set bundled:keep")).complaint(),
                        "do not give its dungeon");
        Sandbox bot(botOf(game, QString("--room-set \"%1\"").arg(rooms)));
        QVERIFY(
            !FakeStudio(bot.address("probe").port).next("frame").value("e").toArray().isEmpty());
    }

    void botOutlivesAKilledServer() {
        Sandbox first("serve --port 0 --seed 1");
        const PeerAddress game = first.address("game");
        Sandbox bot(botOf(game));
        FakeStudio studio(bot.address("probe").port);
        const QString before = studio.next("world").value("digest").toString();
        first.signal(SIGKILL);
        QCOMPARE(first.status(), -1);

        const Sandbox second(QString("serve --port %1 --seed 2").arg(game.port));
        await([&] { return studio.next()["digest"].toString(before) != before; });
        QVERIFY(!studio.next("frame").value("e").toArray().isEmpty());
    }

    void endsCleanly() {
        Sandbox server("serve --port 0");
        const PeerAddress game = server.address("game");
        Sandbox interrupted(botOf(game));
        interrupted.address("probe");
        interrupted.signal(SIGINT);
        QCOMPARE(interrupted.status(), 0);

        Sandbox orphaned(botOf(game, "--until-stdin-closes"));
        orphaned.closeInput();
        QCOMPARE(orphaned.status(), 0);

        server.signal(SIGTERM);
        QCOMPARE(server.status(), 0);
        QCOMPARE(Sandbox("serve --port 0 --seconds 0.1").status(), 0);
    }

    void namesWhatIsInTheWay() {
        Sandbox server("serve --port 0");
        const PeerAddress game = server.address("game");
        const PeerAddress probe = server.address("probe");
        const auto inUse = [](const PeerAddress& address) {
            return QString("cannot listen on 127.0.0.1:%1: ").arg(address.port);
        };
        VERIFY_CONTAINS(Sandbox(QString("serve --port %1").arg(game.port)).complaint(),
                        inUse(game));
        VERIFY_CONTAINS(
            Sandbox(QString("serve --port 0 --probe-listen %1").arg(probe.port)).complaint(),
            inUse(probe));
        VERIFY_CONTAINS(Sandbox(botOf(game, "--space cellar")).complaint(),
                        "no space 'cellar'. Choose from 'dungeon-1' or 'dungeon-2'");
        server.signal(SIGSTOP);
        VERIFY_CONTAINS(Sandbox(botOf(game, "--seconds 0.3")).complaint(),
                        QString("127.0.0.1:%1 did not answer").arg(game.port));
    }

    void refusesBadUsage_data() {
        QTest::addColumn<QString>("expected");
        QTest::newRow("serve --port 70000") << "from 0 to 65535";
        QTest::newRow("serve --port 0 --tick-rate 5") << "--tick-rate: '5' is not a whole number";
        QTest::newRow("serve --port 0 --monsters 2000") << "Ask for at most";
        QTest::newRow("serve --port 0 island") << "'rooms', not 'island'";
        QTest::newRow("serve --port 0 roms") << "Did you mean 'rooms'?";
        QTest::newRow("serve --port 0 --probe-listen 0 --probe-connect 0") << "excludes";
        QTest::newRow("serve --port 0 --probe-listen 0.0.0.0:0") << "is not loopback";
        QTest::newRow("bot --server 0") << "prints after 'game'";
        QTest::newRow("bot --server 0 --loss nan") << "from 0 to 0.9";
        QTest::newRow("bot --server 0 --link 5g") << "Did you mean '4g'?";
    }

    void refusesBadUsage() {
        QFETCH(const QString, expected);
        VERIFY_CONTAINS(Sandbox(QTest::currentDataTag()).complaint(), expected);
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(program_test, seedscope::test::ProgramTest)
#include "program_test.moc"

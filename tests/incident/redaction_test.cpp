#include "netdebug/capture/capture.h"
#include "netdebug/incident/redactor.h"
#include "tests/incident/games.h"

namespace seedscope::test {
namespace {

using protocol::Role;

std::string doubleQuoted(std::string json) {
    std::ranges::replace(json, '\'', '"');
    return json;
}

Redactor redactorOf(bool peerNames, std::initializer_list<const char*> clients) {
    std::vector<protocol::Hello> peers{{Role::Server, "eu-west"}};
    for (const char* name : clients) {
        peers.push_back({Role::Client, name});
    }
    return {{peerNames, "sesame"}, peers};
}

} // namespace

class RedactionTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("USER", "mwhite"); }

    void textLosesItsSecrets() {
        const std::pair<const char*, const char*> cases[] = {
            {"from 10.1.2.3:7777.", "from (address)."},
            {"[fe80::1ff:fe23:4567]:80 and ::1", "[(address)]:80 and (address)"},
            {"ws://me:pw@game.example/room", "ws://(address)/room"},
            {"lost play.example.com:2567", "lost (address)"},
            {"open sesame", "open …"},
            {"Authorization: Bearer abc.def", "Authorization: Bearer …"},
            {"at /home/ann/game/main.gd", "at game/main.gd"},
            {"by MWhite", "by user"}};
        Redactor redactor = redactorOf(true, {"ann"});
        for (const char* harmless : {"at 12:30:45, 1.5 of 2.25", "Face::add in player.gd:120",
                                     "res://rooms/a.tscn", "ann on eu-west", "1.2.3.4.5"}) {
            QCOMPARE(redactor.text(harmless), harmless);
        }
        QCOMPARE(redactor.build("1.4.0.12 beta"), "1.4.0.12 beta");
        QVERIFY(!redactor.hasChanged());
        for (const auto& [given, expected] : cases) {
            QCOMPARE(redactor.text(given), expected);
        }
    }

    void namesGoAsWholeWords() {
        Redactor redactor = redactorOf(false, {"ann", "p1", "p10", "client-1", "7"});
        QCOMPARE(
            redactor.text("Ann's annex, AnnGun, p1, p10, p11, client-1 and 7 on eu-west"),
            "client-1's annex, client-1Gun, client-2, client-3, p11, client-4 and 7 on server");
        QCOMPARE(redactor.about({Role::Client, "7"}, "7 lacks rat 7"), "client-5 lacks rat 7");
    }

    void theProtocolsOwnWordsStay() {
        Redactor redactor = redactorOf(false, {"mark", "text"});
        QCOMPARE(redactor.line(doubleQuoted("{'type':'mark','t':1,'text':'mark hit text'}")),
                 doubleQuoted("{'type':'mark','t':1,'text':'client-1 hit client-2'}"));
    }

    void whatDifferedStillDoes() {
        Redactor redactor = redactorOf(true, {"10.0.0.1:5000", "10.0.0.2:5000", "client-1"});
        QCOMPARE(redactor.peer("10.0.0.1:5000", Role::Client), "client-2");
        QCOMPARE(redactor.peer("10.0.0.2:5000", Role::Client), "client-3");
        QVERIFY(redactor.name("/root/A/Rats/1") != redactor.name("/root/B/Rats/1"));
    }

    void aClipHoldsNoNameOrSecretAnywhere() {
        const MadeUpGame game = gameWithLostUpdate(20, 10);
        const std::string own =
            doubleQuoted("{'id':'marjorie','p':[1,2],'props':{'owner':'Marjorie','ip':'her-pc'}}");
        const std::string server =
            game.server() + messageLine("relevant", 0, ",'client':'marjorie','ids':[0,1,2,3,4]") +
            messageLine("relevant", 0, ",'client':'noprobe','ids':[]") +
            frameLine(9, own, ",\"space\":\"marjorie-home\"") +
            messageLine("counters", 9, ",'values':{'marjorie.rtt':1}") +
            messageLine("draw", 1, ",'channel':'c','labels':[{'p':[0,0],'text':'marjorie'}]");
        std::string client = game.client("marjorie");
        client.insert(client.find('}'),
                      doubleQuoted(",'build':'/home/mwhite/out/game','token':'hunter2',"
                                   "'server':'192.168.7.7:4000'"));
        client.insert(client.find("{\"type\":\"frame\",\"t\":509,"),
                      messageLine("log", 509, ",'line':'marjorie C:/Users/mwhite/a/b.log'") +
                          "marjorie sent no JSON\n" +
                          markLine(9, "marjorie fell at 192.168.7.7", ",'image':'aGVyIGZhY2U='"));
        const Scratch scratch;
        const Finished made = runOn(
            scratch, server, client,
            "clip --from 3 --to 18 --no-peer-names --note \"ask marjorie\" --json -o c.seedcap");
        QVERIFY2(made.status == 0, qPrintable(made.err));
        const Finished judged = runCli({"diagnose", "c.seedcap", "--json"}, scratch.folder());
        QString all = streamsIn(scratch, "c.seedcap") + made.out + judged.out + judged.err +
                      QString::fromLatin1(QByteArray::fromStdString(scratch.read("c.seedcap")));
        for (const auto& [key, value] :
             must(readCapture(scratch.path("c.seedcap"))).view.settings) {
            all += QString::fromStdString(value);
        }
        for (const char* secret : {"marjorie", "noprobe", "mwhite", "hunter2", "192.168", "her-pc",
                                   "/home/", "aGVyIGZhY2U"}) {
            QVERIFY2(!all.contains(secret, Qt::CaseInsensitive), secret);
        }
        for (const char* kept : {"client-1 fell at (address)", "client-1 a/b.log", "client-1.rtt",
                                 "ask client-1", "\"client\":\"client-1\""}) {
            VERIFY_CONTAINS(all, kept);
        }
        QVERIFY(made.json()["findings"][0]["summary"].toString().startsWith("client-1 "));
        QCOMPARE(judged.json()["findings"][0]["cause"], "lost-update");
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(redaction_test, seedscope::test::RedactionTest)
#include "redaction_test.moc"

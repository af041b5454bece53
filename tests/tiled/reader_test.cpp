#include "genlib/formats/tiled/placing.h"
#include "genlib/formats/tiled/tile_data.h"
#include "genlib/formats/tiled/writer.h"
#include "tests/tiled/maps.h"

using namespace seedscope;
using namespace seedscope::test;
using namespace seedscope::tiled;

namespace {

std::string mapWith(const std::string& body, const char* size = "width='3' height='2'") {
    return fmt::format("<map orientation='orthogonal' {} tilewidth='8' tileheight='8'>\n"
                       "<tileset firstgid='1' source='sets/set.tsx'/>\n{}</map>\n",
                       size, body);
}

std::string layerWith(const std::string& tiles, const char* encoding = "encoding='csv'") {
    return fmt::format("<layer name='Ground'><data {}>{}</data></layer>", encoding, tiles);
}

std::string repeated(const char* text, int times) {
    return QByteArray(text).repeated(times).toStdString();
}

/// Reads from memory, where a tileset, its image and a template are at hand.
Result<Map> parse(const std::string& text) {
    const std::string name = text.starts_with('{') ? "map.tmj" : "map.tmx";
    const std::map<std::string, std::string> files = {
        {name, text},
        {"sheet.png", sheetPng(4)},
        {"files/sheet.png", sheetPng(4)},
        {"sets/set.tsx", "<tileset name='set' tilewidth='8' tileheight='8'>"
                         "<image source='../sheet.png'/></tileset>"},
        {"sets/chest.tx", "<template><tileset firstgid='5' source='set.tsx'/>"
                          "<object class='chest' gid='7'><properties>"
                          "<property name='gold' value='5'/><property name='trap' value='no'/>"
                          "</properties></object></template>"},
        {"large.tx", "<template><object name='" + std::string(1 << 20, 'a') + "'/></template>"}};
    return Reader([&](const std::string& path) -> Result<std::string> {
               if (!files.contains(path)) {
                   return badInput("there is no such file.");
               }
               return files.at(path);
           })
        .read(name);
}

} // namespace

class ReaderTest : public QObject {
    Q_OBJECT

private slots:
    void refuses_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const std::string& text, const char* message) {
            QTest::newRow(message) << QByteArray::fromStdString(text) << message;
        };
        row("<map>\n<layer></map>", "in line 2");
        row("{\"width\": }", "not Tiled's JSON: parse error at line 1");
        row("{\"layers\": [3]}", "not Tiled's JSON");
        row("<tileset/>", "it holds 'tileset', and not a Tiled map");
        row(mapWith("", "width='9000' height='2'"), "width cannot be '9000'");
        row(mapWith("<tileset firstgid='9' source='gone.tsx'/>"), "gone.tsx: there is no such");
        row(mapWith("<imagelayer><image source='sets/set.tsx'/></imagelayer>"),
            "sets/set.tsx: not a readable PNG");
        row(mapWith("<tileset firstgid='268435455' source='sets/set.tsx'/>"), "numbered past");
        row(mapWith(layerWith("1,2,3")), "layer 'Ground': it holds 3 tiles, and should hold 3×2");
        row(mapWith(layerWith("1,2,3,4,x,1")), "tile (1, 1) is 'x'");
        row(mapWith(layerWith("1,2,3,4,5,1")), "tile 5, which is in none");
        row(mapWith("<objectgroup><object x='nan'/></objectgroup>"), "x cannot be 'nan'");
        row(mapWith(layerWith(encodeTiles({2048, 2048, 1}).text,
                              "encoding='base64' compression='zlib'")),
            "does not hold 3×2 tiles");
        row(mapWith(repeated("<group>", 100000) + repeated("</group>", 100000)), "64 deep");
        row("{\"a\":" + repeated("[", 100000), "nests more than 64");
        row(mapWith(repeated("<a/>", 1000001)), "more than 1000000 elements");
        row(mapWith(repeated(" ", 17 << 20)), "limit of 16 MB");
        row(mapWith("<objectgroup>" + repeated("<object template='large.tx'/>", 200) +
                    "</objectgroup>"),
            "bytes, which is the limit");
        row(mapWith(layerWith("<chunk x='0' y='0' width='1' height='1'>1</chunk>"
                              "<chunk x='900000' y='0' width='1' height='1'>1</chunk>"),
                    "width='1' height='1' infinite='1'"),
            "its tiles span 900001×1");
    }
    void refuses() {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        VERIFY_CONTAINS(messageOf(parse(text.toStdString())), message);
    }

    void readsWhatWindowsSaved() {
        const std::string text = mapWith(layerWith("\n1,2,3,\n4,0,1\n"));
        const QByteArray saved =
            "\xef\xbb\xbf" + QByteArray(text.c_str()).replace("\n", "\r\n\r\n");
        QVERIFY(must(parse(saved.toStdString())).layers[0].tiles ==
                must(parse(text)).layers[0].tiles);
    }

    void drawsTilesThatArePartsOfAnImage() {
        const Map map = must(parse(
            mapWith("<tileset firstgid='5' tilewidth='8' tileheight='8'>"
                    "<tile id='3' x='5' y='0' width='8' height='8'><image source='sheet.png'/>"
                    "</tile></tileset>" +
                        layerWith("8"),
                    "width='1' height='1'")));
        const QImage sheet = QImage::fromData(QByteArray::fromStdString(sheetPng(4)));
        QCOMPARE(differingPixels(drawn(map), sheet.copy(5, 0, 8, 8)), 0);
    }

    void fillsInFromTemplates() {
        const Map map = must(parse(
            mapWith("<objectgroup><object template='sets/chest.tx' x='8' y='8'><properties>"
                    "<property name='gold' value='9'/></properties></object></objectgroup>")));
        const Object& chest = map.layers[0].objects[0];
        QCOMPARE(map.tilesets.size(), 1U);
        QCOMPARE(chest.gid, 3U);
        QVERIFY(chest.rest.get("type") == "chest");
        QCOMPARE(chest.rest.properties().size(), 2U);
        QVERIFY(valueOf(chest.rest.properties()[0]) == "9");
        QVERIFY(valueOf(chest.rest.properties()[1]) == "no");
    }

    void keepsNamesAsTextAndLargeLayersWhole() {
        Map map = must(parse(mapWith(layerWith("1,2,3,4,0,1"))));
        const std::string name = "<a href=\"x\">&amp; 'é'\n\\ 12";
        map.size = {1100, 1000};
        map.layers[0].tiles = {1100, 1000, 2 | flipDown};
        map.layers[0].style.name = name;
        map.rest.setProperty(name, "string", "007");
        for (const Syntax syntax : {Syntax::Xml, Syntax::Json}) {
            const Map back = must(parse(Writer("files").write(map, syntax)));
            QVERIFY(back.layers[0].style.name == name);
            QVERIFY(back.layers[0].tiles == map.layers[0].tiles);
            QVERIFY(back.rest.properties()[0].get("name") == name);
            QVERIFY(valueOf(back.rest.properties()[0]) == "007");
        }
    }

    void turnsAMapAsItsPictureTurns() {
        const Map map = must(parse(mapWith(
            "<tileset firstgid='5' tilewidth='16' tileheight='8' objectalignment='top'>"
            "<tileoffset x='2' y='-1'/><image source='sheet.png'/></tileset>" +
                layerWith(fmt::format("1,{},0,0,0, {},{},0,0,0, 0,0,0,0,0, 0,0,5,0,0",
                                      2 | flipAcross, 3 | flipDiagonally,
                                      4 | flipDiagonally | flipDown)) +
                "<group offsetx='3' offsety='1'><objectgroup>"
                "<object gid='2147483650' x='20' y='2' rotation='90'/></objectgroup></group>"
                "<imagelayer offsety='14'><image source='sheet.png'/></imagelayer>",
            "width='5' height='4'")));
        for (Gid turn = 0; turn < 8; ++turn) {
            const Gid flips = turn * flipDiagonally;
            const QImage swapped = (flips & flipDiagonally) != 0
                                       ? drawn(map).transformed(QTransform(0, 1, 1, 0, 0, 0))
                                       : drawn(map);
            const QImage wanted =
                swapped.mirrored((flips & flipAcross) != 0, (flips & flipDown) != 0);
            QCOMPARE(differingPixels(drawn(turned(map, flips, {8, 8})), wanted), 0);
            QCOMPARE(differingPixels(drawn(turned(map, flips, {16, 16})),
                                     wanted.scaled(wanted.size() * 2)),
                     0);
        }
    }

    void turnsShapesAndKeepsLinksBetweenObjects() {
        const Map map =
            must(parse(mapWith("<objectgroup><object id='7' x='1' y='2' width='6' height='3'/>"
                               "<object id='9' x='4' y='4'><polyline points='0,0 5,1'/><properties>"
                               "<property name='opens' type='object' "
                               "value='7'/></properties></object></objectgroup>")));
        Collage collage({9, 9}, {8, 8});
        collage.add(map, {});
        collage.add(turned(map, flipDiagonally | flipAcross, {8, 8}), {4, 0}); // a quarter turn
        const std::vector<Object>& objects = collage.map().layers.at(0).objects;
        QCOMPARE(objects.size(), 4U);
        QVERIFY((objects[2].position == Point{32 + 11, 1} && objects[2].size == Point{3, 6}));
        QCOMPARE(objects[2].rotation, 0.0);
        QVERIFY((objects[3].position + objects[3].points[1] == Point{32 + 11, 9}));
        QVERIFY(valueOf(objects[3].rest.properties()[0]) == std::to_string(objects[2].id));
    }
};

SEEDSCOPE_TEST(reader_test, ReaderTest)
#include "reader_test.moc"

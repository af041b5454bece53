#include "genlib/formats/tiled/writer.h"
#include "genlib/generators/dungeon/room_art.h"
#include "genlib/generators/dungeon/room_set.h"
#include "genlib/generators/dungeon/tiled_room.h"
#include "tests/support/worlds.h"
#include "tests/tiled/maps.h"
#include "widgets/render/picture.h"

using namespace seedscope;
using namespace seedscope::test;

namespace {

const QStringList wallRows = {"22.22", "2...2", "2...2", "22222"};
const QStringList doorRows = {"..5..", ".....", ".....", "....."};
const std::string floorLayer = tileLayer("name='Grass'", {QString(20, '1')});
const std::string wallLayer = tileLayer("name='Walls'", wallRows);
const std::string doorObject = "<objectgroup name='doors'><object x='16' y='0' width='8' "
                               "height='8'/></objectgroup>";

RoomDrawing roomOf(const std::string& body) {
    const Folder folder;
    saveTileset(folder.path());
    save(folder.filePath("room.tmx"), roomMap({5, 4}, body));
    return must(roomFromMap(must(readMap(folder.filePath("room.tmx"))), Palette::standard()));
}

QString rowsOf(const RoomDrawing& room) {
    const GridLayer grid{room.tiles, dungeonLegend()};
    QStringList rows;
    for (int y = 0; y < grid.cells.height(); ++y) {
        rows << QString::fromStdString(grid.symbolsOfRow(y));
    }
    return rows.join('|');
}

QImage tileAt(const QImage& picture, Cell cell) {
    return picture.copy(8 * cell.x, 8 * cell.y, 8, 8);
}

} // namespace

class TiledRoomTest : public QObject {
    Q_OBJECT

private slots:
    void readsMarks_data() {
        QTest::addColumn<QByteArray>("body");
        const auto row = [](const char* name, const std::string& body) {
            QTest::newRow(name) << QByteArray::fromStdString(body);
        };
        row("layer names", floorLayer + wallLayer + tileLayer("name='DOORS 2'", doorRows));
        row("no floor art", wallLayer + doorObject);
        row("class of a layer, hidden",
            floorLayer + tileLayer("name='a' class='Collision' visible='0'", wallRows) +
                doorObject);
        row("group", floorLayer + "<group name='Wall layer'>" + tileLayer("name='a'", wallRows) +
                         "</group>" + doorObject);
        row("class and property of tiles",
            tileLayer("name='all'", {"44344", "41114", "41114", "44444"}));
        row("door over a wall",
            floorLayer + tileLayer("name='walls'", {"22222", "2...2", "2...2", "22222"}) +
                "<objectgroup><object x='20' y='0'><point/><properties><property name='Door' "
                "type='bool' value='true'/></properties></object></objectgroup>");
        row("shapes", "<objectgroup name='Collisions'><object width='40' height='8'/>"
                      "<object x='0' y='0' width='2' height='32'/>"
                      "<object x='40' y='0' width='32' height='8' rotation='90'/>"
                      "<object y='28'><polyline points='0,0 40,0'/></object>"
                      "<object class='connector' x='16' y='-2' width='8' height='4'/>"
                      "</objectgroup>");
    }
    void readsMarks() {
        QFETCH(QByteArray, body);
        QCOMPARE(rowsOf(roomOf(body.toStdString())), "##+##|#...#|#...#|#####");
    }

    void leavesOutABackgroundBeyondTheWalls() {
        QCOMPARE(rowsOf(roomOf(floorLayer +
                               tileLayer("name='walls'", {".....", "2232.", "2..2.", "2222."}))),
                 "     |##+# |#..# |#### ");
    }

    void readsNodes() {
        const RoomDrawing room = roomOf(
            floorLayer + wallLayer + doorObject + tileLayer("name='Details'", {QString(20, '6')}) +
            tileLayer("name='Monsters'", {".....", ".6...", ".....", "....."}) +
            "<objectgroup name='Spawns'><object class='Bat' x='16' y='8' width='8' height='8'/>"
            "</objectgroup><objectgroup><object class='Chest' gid='6' x='24' y='16'/>"
            "<object class='camera' x='20' y='20'/><object x='12' y='20'><properties>"
            "<property name='node' value='Trap'/></properties></object></objectgroup>");
        QStringList nodes;
        for (const auto& [type, cell] : room.nodes) {
            nodes << QString("%1 %2,%3").arg(type.c_str()).arg(cell.x).arg(cell.y);
        }
        QCOMPARE(nodes, QStringList({"monster 1,1", "bat 2,1", "chest 3,1", "trap 1,2"}));
    }

    void closesSealedDoorways() {
        const auto doorway = [](const std::string& body, std::vector<int> sealed) {
            const RoomDrawing room = roomOf(body);
            return tileAt(drawn(mapOf({room.art.get(), 0, std::move(sealed)}, {8, 8})), {2, 0});
        };
        const auto looksLike = [](const QImage& tile, int number) {
            const QImage sheet = QImage::fromData(QByteArray::fromStdString(sheetPng(6)));
            return differingPixels(tile, tileAt(sheet, {number - 1, 0})) == 0;
        };
        const std::string plain = floorLayer + wallLayer + tileLayer("name='Doors'", doorRows);
        QVERIFY(looksLike(doorway(plain, {}), 5));
        QVERIFY(looksLike(doorway(plain, {0}), 2));

        const std::string own = plain + tileLayer("name='Sealed' visible='0'", {QString(20, '6')});
        QVERIFY(looksLike(doorway(own, {}), 5));
        QVERIFY(looksLike(doorway(own, {0}), 6));

        const std::string across = floorLayer +
                                   tileLayer("name='Walls'", {"22622", "2...2", "2...2", "22222"}) +
                                   doorObject;
        QVERIFY(looksLike(doorway(across, {}), 1));
        QVERIFY(looksLike(doorway(across, {0}), 6));

        const std::string unseen =
            floorLayer + tileLayer("name='Walls' visible='0'", wallRows) + doorObject;
        QCOMPARE(doorway(unseen, {0}).pixel(4, 4), dungeonLegend()[tile::wall].colour);
    }

    void saysWhenAMapMarksNoDoors() {
        const Folder folder;
        saveTileset(folder.path());
        save(folder.filePath("cell.tmx"), roomMap({5, 4}, floorLayer + wallLayer));
        VERIFY_CONTAINS(messageOf(tryPlan(recipeOf("rooms", {"room_set=" + folder.at()}))),
                        "cell.tmx is left out: it marks no doors");
    }

    void refusesAMapTooLargeForARoom() {
        const Folder folder;
        save(folder.filePath("vast.tmx"), roomMap({257, 4}, ""));
        VERIFY_CONTAINS(messageOf(tryPlan(recipeOf("rooms", {"room_set=" + folder.at()}))),
                        "vast.tmx: width cannot be '257': use a number from 1 to 256");
    }

    void digestFollowsTheArtAndNotTheEncoding() {
        const Folder folder;
        saveRoomSet(folder.path());
        const auto digestOfRoom = [&](const QString& name) {
            return must(roomFromMap(must(readMap(folder.filePath(name))), Palette::standard()))
                .artDigest;
        };
        tiled::Writer writer("files");
        save(folder.filePath("other/corner.tmj"),
             writer.write(must(readMap(folder.filePath("corner.tmx"))), tiled::Syntax::Json));
        save(folder.filePath("other/files/sheet.png"), writer.takeFiles().at(0).bytes);
        QVERIFY(digestOfRoom("other/corner.tmj") == digestOfRoom("corner.tmx"));

        AssetCache cache;
        const std::string before = must(cache.load(roomSetAsset, folder.at()))->digest;
        save(folder.filePath("sheet.png"), sheetPng(7));
        QVERIFY(must(cache.load(roomSetAsset, folder.at()))->digest != before);
    }

    void paintsALargeDungeonFromAfar() {
        const Folder folder;
        saveRoomSet(folder.path());
        const Picture picture(
            must(planOf("rooms", {"room_set=" + folder.at(), "max_width=30", "max_height=30",
                                  "min_rooms=600", "max_rooms=600"})
                     .run(1)));
        const Rect bounds = picture.artifact().bounds;
        const QSize size = QSizeF(bounds.width, bounds.height).toSize();
        const LayerChoices artAlone = {{{"tiles", false}, {"nodes", false}}};
        const QImage near = picture.toImage(size * 8, artAlone);
        QCOMPARE(differingPixels(picture.toImage(size * 2, artAlone),
                                 near.scaled(size * 2, {}, Qt::SmoothTransformation)),
                 0);
    }

    void paintsEachRoomTurnedAndSealed() {
        const Folder folder;
        saveRoomSet(folder.path());
        const Picture picture(must(planOf("rooms", {"room_set=" + folder.at()}).run(1)));
        const Artifact& artifact = picture.artifact();
        const QSize size = QSizeF(artifact.bounds.width, artifact.bounds.height).toSize() * 8;
        const QImage image = picture.toImage(size, {{{"nodes", false}}});
        const QImage sheet(folder.filePath("sheet.png"));
        int seen = 0;
        for (const PlacedRoom& room : artifact.find<RoomsLayer>("rooms")->items) {
            const auto expected = [&](int tile) {
                return tileAt(sheet, {tile - 1, 0})
                    .mirrored(room.orientation.mirrored, false)
                    .transformed(QTransform().rotate(90 * room.orientation.quarterTurns));
            };
            for (const Door& door : room.doors) {
                QCOMPARE(differingPixels(tileAt(image, door.start), expected(3)), 0);
            }
            for (const Door& door : room.sealed) {
                QCOMPARE(differingPixels(tileAt(image, door.start), expected(2)), 0);
                seen += room.orientation.mirrored && room.orientation.quarterTurns % 2 == 1 ? 1 : 0;
            }
        }
        QVERIFY(seen > 0);
        const Point centre = artifact.find<RoomsLayer>("rooms")->items[0].doors[0].start.centre();
        QCOMPARE(
            picture.toImage(size, {{{"art", false}}}).pixel(centre.x * 8 + 3, centre.y * 8 + 3),
            artifact.find<GridLayer>("tiles")->legend[tile::door].colour);
    }
};

SEEDSCOPE_TEST(tiled_room_test, TiledRoomTest)
#include "tiled_room_test.moc"

#include "genlib/formats/recipe_json.h"
#include "tests/support/command_line.h"
#include "tests/support/worlds.h"
#include "tests/tiled/maps.h"
#include "widgets/render/export.h"

#include <QDirIterator>

using namespace seedscope;
using namespace seedscope::test;

namespace {

/// Without what a tile map has no place for: the ground colour and the shadows of walls.
QImage flatPicture(Artifact artifact, int scale) {
    artifact.ground = 0;
    LayerChoices choices;
    for (Layer& layer : artifact.layers) {
        choices.shown[layer.name] = std::holds_alternative<ArtLayer>(layer.content);
        if (auto* grid = std::get_if<GridLayer>(&layer.content)) {
            choices.shown[layer.name] = true;
            for (TileKind& tile : grid->legend) {
                tile.raised = false;
            }
        }
    }
    const QSize size = QSizeF(artifact.bounds.width, artifact.bounds.height).toSize() * scale;
    return Picture(std::move(artifact)).toImage(size, choices);
}

QMap<QString, QByteArray> snapshotOf(const QString& folder) {
    QMap<QString, QByteArray> files;
    for (QDirIterator entry(folder, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                            QDirIterator::Subdirectories);
         entry.hasNext();) {
        const QString path = entry.next();
        files[path] = bytesOf(path);
    }
    return files;
}

const tiled::MapLayer& layerNamed(const tiled::Map& map, const std::string& name) {
    const auto named = [&](const tiled::MapLayer& layer) { return layer.style.name == name; };
    return map.layers.at(std::ranges::find_if(map.layers, named) - map.layers.begin());
}

QString propertyOf(const tiled::Element& element, std::string_view name) {
    for (const tiled::Element& property : element.properties()) {
        if (property.get("name") == name) {
            return QString::fromStdString(std::string(valueOf(property)));
        }
    }
    return "(none)";
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

    std::optional<Folder> folder_;

    [[nodiscard]] Plan dungeon() const {
        return planOf("jigsaw", {"room_set=" + folder_->at("rooms")});
    }

    [[nodiscard]] Result<void> exportTo(const Plan& plan, const QString& name) const {
        return exportResult(plan, Picture(must(plan.run(1))),
                            folder_->filePath(name).toStdString());
    }

private slots:
    void init() {
        folder_.emplace();
        saveRoomSet(folder_->filePath("rooms"));
        QDir(folder_->path()).mkdir("out");
    }

    void looksTheSameInTiledAfterAMove_data() {
        QTest::addColumn<QString>("generator");
        QTest::addColumn<bool>("withArt");
        QTest::addColumn<QString>("name");
        for (const char* name : {"a.tmx", "a.tmj", "a.world"}) {
            QTest::addRow("jigsaw art %s", name) << "jigsaw" << true << name;
            QTest::addRow("rooms art %s", name) << "rooms" << true << name;
            for (const char* generator : {"jigsaw", "digger", "island"}) {
                QTest::addRow("%s %s", generator, name) << generator << false << name;
            }
        }
        QTest::newRow("odd name") << "rooms" << true << "<é> & \"q\": $x.world";
    }
    void looksTheSameInTiledAfterAMove() {
        REQUIRE_RASTERIZER();
        QFETCH(QString, generator);
        QFETCH(bool, withArt);
        QFETCH(QString, name);
        const Plan plan = planOf(generator.toStdString(),
                                 withArt ? Assignments{"room_set=" + folder_->at("rooms")}
                                 : generator == "island" ? Assignments{"width=96", "height=64"}
                                                         : Assignments{});
        must(exportTo(plan, "out/" + name));
        const QImage ours = flatPicture(must(plan.run(1)), withArt ? 8 : 16);
        QVERIFY(QDir(folder_->filePath("rooms")).removeRecursively());
        QVERIFY(QDir(folder_->path()).rename("out", "moved"));

        const QString file = folder_->filePath("moved/" + name);
        // Tiled's picture of a map has room for the offsets of layers.
        QPoint corner = withArt ? QPoint(-2, -2) : QPoint();
        if (name.endsWith(".world")) {
            // That of a world begins with its maps, which may have empty margins.
            corner = {INT_MAX, INT_MAX};
            for (const auto& map : QJsonDocument::fromJson(bytesOf(file))["maps"].toArray()) {
                corner = {std::min(corner.x(), map.toObject()["x"].toInt()),
                          std::min(corner.y(), map.toObject()["y"].toInt())};
            }
        }
        const QImage theirs = rasterized(file, {"nodes"}).copy({-corner, ours.size()});
        QCOMPARE(differingPixels(theirs, ours), 0);
    }

    void keepsNodesObjectsAndProperties() {
        const Plan plan = dungeon();
        const Artifact artifact = must(plan.run(1));
        must(exportTo(plan, "out/a.tmj"));
        const tiled::Map map = must(readMap(folder_->filePath("out/a.tmj")));

        const MarkersLayer& nodes = *artifact.find<MarkersLayer>("nodes");
        const std::vector<tiled::Object>& objects = layerNamed(map, "nodes").objects;
        QCOMPARE(objects.size(), nodes.items.size());
        for (std::size_t i = 0; i < objects.size(); ++i) {
            const MarkerType& type = nodes.types[nodes.items[i].type];
            QVERIFY(objects[i].position == nodes.items[i].position * 8);
            QVERIFY(objects[i].rest.get("type") == type.name);
            QCOMPARE(propertyOf(objects[i].rest, "blocks"), type.blocks ? "true" : "false");
        }
        const auto isHall = [](const tiled::Object& room) {
            return room.rest.get("name") == "hall & <co>.tmx" &&
                   propertyOf(room.rest, "music") == "drums & <horns>";
        };
        const auto halls = std::ranges::count_if(layerNamed(map, "rooms").objects, isHall);
        QVERIFY(halls > 1);
        QCOMPARE(std::ssize(layerNamed(map, "Things").objects), halls);
        QCOMPARE(map.tilesets.size(), 3U);
        QCOMPARE(propertyOf(*map.find(1 + 2).details(), "walkable"), "true");

        QVERIFY(!bytesOf(folder_->filePath("out/a.tmj")).contains(folder_->path().toUtf8()));
        QVERIFY(must(parseRecipeJson(propertyOf(map.rest, "recipe").toStdString(),
                                     folder_->at("out"))) == plan.recipe());
    }

    void tiesSpawnsToTheDesignersObjects() {
        Recipe recipe = dungeon().recipe();
        must(recipe.assign("spawn.chest=1"));
        must(exportTo(must(tryPlan(recipe)), "out/a.tmj"));
        const tiled::Map map = must(readMap(folder_->filePath("out/a.tmj")));
        QStringList gold;
        for (const tiled::Object& node : layerNamed(map, "nodes").objects) {
            if (node.rest.get("type") == "chest") {
                gold << propertyOf(node.rest, "gold");
            }
        }
        QCOMPARE(gold, {"9"});
        QStringList spawned;
        for (const tiled::Object& own : layerNamed(map, "Notes").objects) {
            spawned << propertyOf(own.rest, "spawned");
        }
        QCOMPARE(spawned.count("true"), 1);
        QVERIFY(spawned.size() > 1 && spawned.count("false") == spawned.size() - 1);
    }

    void givesKeysAndLocksTheirIds() {
        must(exportTo(planOf("jigsaw", {"locks=2"}), "out/a.tmx"));
        const tiled::Map map = must(readMap(folder_->filePath("out/a.tmx")));
        QMap<QString, QStringList> ids;
        for (const tiled::Object& node : layerNamed(map, "nodes").objects) {
            ids[std::string(node.rest.get("type")).c_str()] << propertyOf(node.rest, "id");
        }
        QCOMPARE(ids["key"].removeDuplicates(), 0);
        QCOMPARE(ids["key"].size(), 2);
        QCOMPARE(ids["key"], ids["lock"]);
        QCOMPARE(ids["entrance"], QStringList{"(none)"});
    }

    void writesAMapForEachRoomFromTheCommandLine() {
        const Finished run =
            runCli({"generate", "jigsaw", "--set", "room_set=rooms", "-o", "out/a.world"},
                   folder_->path());
        QVERIFY2(run.status == 0, qPrintable(run.err));
        const Artifact artifact = must(dungeon().run(1));
        const std::vector<PlacedRoom>& rooms = artifact.find<RoomsLayer>("rooms")->items;
        const QJsonArray maps =
            QJsonDocument::fromJson(bytesOf(folder_->filePath("out/a.world")))["maps"].toArray();
        QCOMPARE(maps.size(), std::ssize(rooms));
        for (int i = 0; i < maps.size(); ++i) {
            const tiled::Map map =
                must(readMap(folder_->filePath("out/" + maps[i]["fileName"].toString())));
            QCOMPARE(maps[i]["x"].toInt(), 8 * rooms[i].position.x);
            QCOMPARE(propertyOf(map.rest, "source").toStdString(), rooms[i].source);
            QCOMPARE(propertyOf(map.rest, "seed"), rooms[i].source == "corner.tmx" ? "1" : "mine");
        }
    }

    void leavesEverythingAsItWasWhenItRefuses_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("message");
        QTest::newRow("a room") << "rooms/corner.tmx" << "never replaces";
        QTest::newRow("another spelling") << "out/../rooms/./corner.tmx" << "never replaces";
        QTest::newRow("its image") << "rooms/sheet.png" << "never replaces";
        QTest::newRow("a link to it") << "out/link.png" << "never replaces";
        QTest::newRow("a linked folder") << "out/linked.tmx" << "would be read as a part";
        QTest::newRow("a new room") << "rooms/new.tmx" << "would be read as a part";
        QTest::newRow("a folder in the way") << "out/busy.world" << "not a regular file";
        QTest::newRow("a file in the way") << "out/blocked.tmx" << "cannot make the folder";
        QTest::newRow("no folder") << "gone/a.world" << "cannot make the folder";
    }
    void leavesEverythingAsItWasWhenItRefuses() {
        QFETCH(QString, name);
        QFETCH(QString, message);
        QFile::link(folder_->filePath("rooms/sheet.png"), folder_->filePath("out/link.png"));
        QFile::link(folder_->filePath("rooms"), folder_->filePath("out/linked-tmx"));
        folder_->write("out/busy-world/room-002.tmx/inside", "x");
        folder_->write("out/blocked-tmx", "x");
        const auto before = snapshotOf(folder_->path());
        VERIFY_CONTAINS(messageOf(exportTo(dungeon(), name)), message);
        QCOMPARE(snapshotOf(folder_->path()), before);
    }

    void refusesAResultWithNoGrid() {
        VERIFY_CONTAINS(messageOf(exportTo(planOf("streams"), "out/a.tmx")), "makes no tiles");
    }
};

SEEDSCOPE_TEST(export_test, ExportTest)
#include "export_test.moc"

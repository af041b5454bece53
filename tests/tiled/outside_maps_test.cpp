#include "genlib/formats/tiled/placing.h"
#include "genlib/formats/tiled/writer.h"
#include "tests/tiled/maps.h"
#include "widgets/render/art_map.h"

using namespace seedscope;
using namespace seedscope::test;
using namespace seedscope::tiled;

namespace {

/// Hides the layers with shapes or text, which only the editor draws, and returns their names.
QStringList hideShapes(Map& map) {
    QStringList names;
    forEachLayer(map.layers, [&](const MapLayer& layer) {
        if (std::ranges::any_of(layer.objects, [](const Object& o) { return o.gid == 0; })) {
            names << QString::fromStdString(layer.style.name);
        }
    });
    forEachLayer(map.layers, [&](MapLayer& layer) {
        layer.style.visible &= !names.contains(QString::fromStdString(layer.style.name));
    });
    return names;
}

/// Where Tiled's picture begins: it widens an infinite map to whole chunks, and makes room for
/// the offsets of layers.
QPoint cornerOf(const Map& map) {
    Point least;
    forEachLayer(map.layers, [&](const MapLayer& layer) {
        least = {std::min(least.x, layer.style.offset.x), std::min(least.y, layer.style.offset.y)};
    });
    return {cellAt(least).x - (map.origin.x & 15) * map.tileSize.x,
            cellAt(least).y - (map.origin.y & 15) * map.tileSize.y};
}

/// Tiled 1.8 ignores the repeating of images when it reads JSON.
Map withoutRepeats(Map map) {
    forEachLayer(map.layers, [](MapLayer& layer) {
        layer.style.rest.take("repeatx");
        layer.style.rest.take("repeaty");
    });
    return map;
}

Map asTiledReads(const QString& file) {
    return file.endsWith(".json") ? withoutRepeats(must(readMap(file))) : must(readMap(file));
}

/// `tmxrasterizer` 1.8 cannot load templates in XML, so the editor fills them in first.
QImage original(const QString& file, const QStringList& hiddenLayers = {}) {
    if (!contentOf(file).contains("template=")) {
        return rasterized(file, hiddenLayers);
    }
    const QTemporaryDir folder;
    QProcess editor;
    editor.setEnvironment({"HOME=" + folder.path(), "QT_QPA_PLATFORM=offscreen"});
    editor.start("tiled", {"--export-map", "--detach-templates", "tmx", file,
                           folder.filePath("detached.tmx")});
    editor.waitForFinished(120000);
    return rasterized(folder.filePath("detached.tmx"), hiddenLayers);
}

QString written(const Map& map, const QString& file) {
    Writer writer("files");
    save(file, writer.write(map, file.endsWith(".tmx") ? Syntax::Xml : Syntax::Json));
    for (const OutputFile& beside : writer.takeFiles()) {
        save(QFileInfo(file).dir().filePath(beside.path.c_str()), beside.bytes);
    }
    return file;
}

} // namespace

class OutsideMapsTest : public QObject {
    Q_OBJECT

    const QDir data_ = outsideData("tiled");

    /// The maps of the data's own table, with a part of the message for those that are refused.
    void addRows(bool refused) {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("reason");
        const QRegularExpression flaw("isometric|staggered|hexagonal|oblique|tile_04.png");
        for (const QString& line : QString(contentOf(data_.filePath("RENDERED.md"))).split('\n')) {
            const QString name = line.section('|', 1, 1).trimmed();
            const QString reason = flaw.match(line.section('|', 2)).captured();
            if ((name.endsWith(".tmx") || name.endsWith(".json")) && reason.isEmpty() != refused) {
                QTest::newRow(qPrintable(name)) << data_.filePath(name) << reason;
            }
        }
    }

private slots:
    void initTestCase() {
        if (!data_.exists()) {
            QSKIP("the outside maps are absent");
        }
    }

    void areRefusedByName_data() { addRows(true); }
    void areRefusedByName() {
        QFETCH(QString, file);
        QFETCH(QString, reason);
        VERIFY_CONTAINS(messageOf(readMap(file)), reason);
    }

    void lookAsInTiled_data() { addRows(false); }
    void lookAsInTiled() {
        REQUIRE_RASTERIZER();
        QFETCH(QString, file);
        Map map = asTiledReads(file);
        if (file.endsWith("forest.tmx")) {
            QSKIP("its tiles are parts of one image, which Tiled 1.8 does not know");
        }
        const QImage theirs = original(file, hideShapes(map));
        const QImage ours = MapPainter().draw(map, {cornerOf(map), theirs.size()});
        // This one has stretched and slanted objects, and 31 of its 3.6 million pixels differ.
        QCOMPARE_LE(differingPixels(ours, theirs), file.endsWith("/sandbox.tmx") ? 50 : 0);
    }

    void surviveWritingInBothSyntaxes_data() { addRows(false); }
    void surviveWritingInBothSyntaxes() {
        REQUIRE_RASTERIZER();
        QFETCH(QString, file);
        const QTemporaryDir folder;
        const Map map = asTiledReads(file);
        const QString xml = written(map, folder.filePath("a.tmx"));
        const QString json = written(map, folder.filePath("a.tmj"));
        QCOMPARE(contentOf(written(must(readMap(xml)), folder.filePath("b.tmj"))), contentOf(json));
        QCOMPARE(contentOf(written(must(readMap(json)), folder.filePath("c.tmj"))),
                 contentOf(json));

        // Shapes and text count here. An infinite map is written cut to its tiles.
        const QImage fromXml = rasterized(xml);
        const QPoint shift = cornerOf(must(readMap(xml))) - cornerOf(map);
        QCOMPARE(differingPixels(fromXml, original(file).copy({shift, fromXml.size()})), 0);
        const QString plain = written(withoutRepeats(map), folder.filePath("plain.tmx"));
        QCOMPARE(differingPixels(rasterized(plain), rasterized(json)), 0);
    }

    void decodeAlikeInEveryEncoding() {
        const auto tilesOf = [&](const QString& encoding) {
            return must(readMap(data_.filePath("rs-tiled/assets/tiled_" + encoding + ".tmx")))
                .layers[0]
                .tiles;
        };
        const Raster<Gid> plain = tilesOf("csv");
        QCOMPARE((plain[{0, 0}]), 35U);
        for (const char* encoding :
             {"base64", "base64_external", "base64_gzip", "base64_zlib", "base64_zstandard"}) {
            QVERIFY2(tilesOf(encoding) == plain, encoding);
        }
    }
};

SEEDSCOPE_TEST(outside_maps_test, OutsideMapsTest)
#include "outside_maps_test.moc"

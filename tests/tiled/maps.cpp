#include "tests/tiled/maps.h"

#include "genlib/core/files.h"
#include "genlib/formats/tiled/image.h"
#include "widgets/render/art_map.h"

namespace seedscope::test {

Result<tiled::Map> readMap(const QString& file) {
    tiled::Reader reader([](const std::string& path) { return readFile(path, 1U << 30U); });
    return reader.read(file.toStdString());
}

void save(const QString& file, std::string_view bytes) {
    QDir().mkpath(QFileInfo(file).path());
    must(writeFile(file.toStdString(), bytes));
}

QByteArray contentOf(const QString& file) {
    return QByteArray::fromStdString(must(readFile(file.toStdString(), 1U << 30U)));
}

QImage rasterized(const QString& file, const QStringList& hiddenLayers) {
    const QTemporaryDir folder;
    QStringList arguments = {"-platform", "offscreen", "--no-smoothing", file,
                             folder.filePath("out.png")};
    for (const QString& layer : hiddenLayers) {
        arguments << "--hide-layer" << layer;
    }
    QProcess process;
    process.start("tmxrasterizer", arguments);
    process.waitForFinished(120000);
    QImage picture(folder.filePath("out.png"));
    if (picture.isNull()) {
        must<void>(badInput("tmxrasterizer: {}", process.readAllStandardError().toStdString()));
    }
    return picture;
}

QImage drawn(const tiled::Map& map) {
    return MapPainter().draw(map, {0, 0, map.size.x * map.tileSize.x, map.size.y * map.tileSize.y});
}

qsizetype differingPixels(const QImage& a, const QImage& b) {
    if (a.size() != b.size()) {
        qWarning() << "sizes differ:" << a.size() << b.size();
        return std::numeric_limits<qsizetype>::max();
    }
    constexpr int rounding = 3;
    const QImage left = a.convertedTo(QImage::Format_ARGB32_Premultiplied);
    const QImage right = b.convertedTo(QImage::Format_ARGB32_Premultiplied);
    qsizetype count = 0;
    for (int y = 0; y < left.height(); ++y) {
        const uchar* one = left.scanLine(y);
        const uchar* other = right.scanLine(y);
        const bool same = std::memcmp(one, other, left.bytesPerLine()) == 0;
        for (int x = 0; !same && x < 4 * left.width(); x += 4) {
            count += !std::equal(one + x, one + x + 4, other + x,
                                 [](int p, int q) { return std::abs(p - q) <= rounding; });
        }
    }
    return count;
}

std::string sheetPng(int tiles) {
    Raster<Colour> pixels(8 * tiles, 8);
    for (const Cell at : cellsOf(pixels)) {
        pixels[at] = qRgb(at.x / 8 * 255 / tiles, at.x % 8 * 32, at.y * 32);
    }
    return tiled::makeImage("sheet", std::move(pixels))->bytes;
}

std::string tileLayer(const std::string& attributes, const QStringList& rows) {
    QStringList tiles;
    for (const QChar tile : rows.join("")) {
        tiles << (tile.isDigit() ? tile : QChar('0'));
    }
    return fmt::format("<layer {}><data encoding='csv'>{}</data></layer>\n", attributes,
                       tiles.join(',').toStdString());
}

std::string roomMap(Cell size, const std::string& body) {
    return fmt::format("<map orientation='orthogonal' width='{}' height='{}' tilewidth='8' "
                       "tileheight='8'>\n<tileset firstgid='1' source='art/set.tsx'/>\n{}</map>\n",
                       size.x, size.y, body);
}

void saveTileset(const QString& folder) {
    save(folder + "/sheet.png", sheetPng(6));
    save(folder + "/art/set.tsx",
         "<tileset name='set' tilewidth='8' tileheight='8'><image source='../sheet.png'/>"
         "<tile id='2' class='Door'/><tile id='3'><properties>"
         "<property name='collides' type='bool' value='true'/></properties></tile></tileset>");
}

void saveRoomSet(const QString& folder) {
    saveTileset(folder);
    const auto room = [](const QStringList& walls, const std::string& more) {
        const Cell size = {static_cast<int>(walls[0].size()), static_cast<int>(walls.size())};
        return roomMap(size, tileLayer("name='Ground'", {QString(size.x * size.y, '1')}) +
                                 tileLayer("name='Walls'", walls) + more);
    };
    save(folder + "/hall & <co>.tmx",
         room({"2223222", "2.....2", "2.....2", "3...4.3", "2.....2", "2.....2", "2223222"},
              "<properties><property name='music' value='drums &amp; &lt;horns&gt;'/>"
              "<property name='seed' value='mine'/></properties>"
              "<objectgroup name='Things'><object id='1' name='rug' gid='5' x='10' y='22' "
              "width='16' height='8'/></objectgroup>"
              "<objectgroup name='Notes' visible='0'><object id='2' type='chest' x='44' y='44'>"
              "<properties><property name='gold' value='9'/></properties>"
              "<point/></object></objectgroup>"));
    save(folder + "/corner.tmx",
         room({"22232..", "2...2..", "2...222", "3.....3", "2.....2", "2.....2", "2223222"},
              "<tileset firstgid='7' name='wide' tilewidth='16' tileheight='8'>"
              "<image source='sheet.png'/></tileset><group name='Decor' opacity='0.5'>" +
                  tileLayer("name='Banners' offsetx='2'",
                            {QString(36, '.'), "8", QString(12, '.')}) +
                  "</group>"));
    save(folder + "/rooms.txt", "[room *]\nrotate = yes\nmirror = yes\n");
}

} // namespace seedscope::test

#include "tests/tiled/maps.h"

#include "genlib/core/files.h"
#include "genlib/formats/tiled/image.h"
#include "widgets/render/art_map.h"

#include <QProcess>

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

} // namespace seedscope::test

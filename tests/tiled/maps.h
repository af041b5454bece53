#pragma once

#include "genlib/formats/tiled/reader.h"
#include "tests/support/test.h"

#include <QImage>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace seedscope::test {

Result<tiled::Map> readMap(const QString& file);

/// Makes the folders on the way.
void save(const QString& file, std::string_view bytes);
QByteArray contentOf(const QString& file);

/// Tiled's own picture of a map or world.
QImage rasterized(const QString& file, const QStringList& hiddenLayers = {});

/// Ours of the whole map.
QImage drawn(const tiled::Map& map);

/// How many pixels differ by more than the rounding of a blend. All, if the sizes differ.
qsizetype differingPixels(const QImage& a, const QImage& b);

/// A sheet of 8×8 tiles in a row. No two of its pixels are alike, so any wrong flip shows.
std::string sheetPng(int tiles);

/// A tile layer in TMX. A digit is a tile's number, and any other character is no tile.
std::string tileLayer(const std::string& attributes, const QStringList& rows);

/// A room of 8×8 tiles that uses `art/set.tsx`, from `saveTileset`.
std::string roomMap(Cell size, const std::string& body);

/// Tile 1 is for floor and 2 for walls. 3 has the class Door, and 4 the property `collides`.
void saveTileset(const QString& folder);

/// Rooms with floor, walls, doors on all sides, tiles larger than the grid, objects and properties,
/// which may all be turned and mirrored. One is no rectangle, and has art outside its walls.
void saveRoomSet(const QString& folder);

} // namespace seedscope::test

#define REQUIRE_RASTERIZER()                                                                       \
    if (QStandardPaths::findExecutable("tmxrasterizer").isEmpty())                                 \
    QSKIP("tmxrasterizer, of the package tiled, is not installed")

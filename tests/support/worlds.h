#pragma once

#include "genlib/core/plan.h"
#include "genlib/formats/source.h"
#include "tests/support/test.h"

#include <QFile>
#include <QImage>
#include <QTemporaryDir>

namespace seedscope::test {

using Assignments = std::vector<std::string>;

inline Recipe recipeOf(std::string_view source, const Assignments& assignments = {}) {
    Recipe recipe = must(openSource(source));
    for (const std::string& assignment : assignments) {
        must(recipe.assign(assignment));
    }
    return recipe;
}

inline Result<Plan> tryPlan(const Recipe& recipe) {
    AssetCache cache;
    return Plan::prepare(recipe, cache);
}

inline Plan planOf(std::string_view source, const Assignments& assignments = {}) {
    return must(tryPlan(recipeOf(source, assignments)));
}

inline double metricOf(const Plan& plan, const Artifact& artifact, std::string_view key) {
    const std::vector<Metric>& metrics = plan.recipe().generator->metrics;
    return artifact.metrics.at(std::ranges::find(metrics, key, &Metric::key) - metrics.begin());
}

inline QByteArray bytesOf(const QString& path) {
    QFile file(path);
    return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
}

/// A temporary folder that files and room sprites are written into from text.
class Folder : public QTemporaryDir {
public:
    [[nodiscard]] std::string at(const QString& name = {}) const {
        return QDir::cleanPath(filePath(name)).toStdString();
    }

    QString write(const QString& name, const QByteArray& bytes) {
        QFile file(made(name));
        file.open(QFile::WriteOnly);
        file.write(bytes);
        return file.fileName();
    }

    /// `#` wall, `.` floor, `+` connector, `m` monster, `c` chest, `d` detail, `b` breakable,
    /// `s` secret, `?` a colour of no palette; anything else is transparent.
    void draw(const QString& name, const QStringList& rows) {
        const QMap<QChar, QRgb> colours = {{'#', 0xff000000}, {'.', 0xffffffff}, {'+', 0xff00ff00},
                                           {'m', 0xffff0000}, {'c', 0xffffff00}, {'d', 0xff0000ff},
                                           {'b', 0xffff8000}, {'s', 0xffff00ff}, {'?', 0xff10f010}};
        QImage image(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()),
                     QImage::Format_ARGB32);
        for (const Cell cell : CellRange{{image.width(), image.height()}}) {
            image.setPixel(cell.x, cell.y, colours.value(rows[cell.y][cell.x]));
        }
        image.save(made(name), "PNG");
    }

private:
    QString made(const QString& name) {
        QDir().mkpath(QFileInfo(filePath(name)).path());
        return filePath(name);
    }
};

inline const QStringList crossroads = {"##+##", "#...#", "+...+", "#...#", "##+##"};
inline const QStringList lair = {"##+##", "#m..#", "+...+", "#..c#", "##+##"};

/// 1 where the tile is walkable and no node blocks it.
inline Raster<char> walkableTiles(const Artifact& dungeon) {
    const GridLayer& grid = *dungeon.find<GridLayer>("tiles");
    Raster<char> open(grid.cells.width(), grid.cells.height());
    for (const Cell cell : cellsOf(open)) {
        open[cell] = grid.walkable(cell) ? 1 : 0;
    }
    const MarkersLayer& nodes = *dungeon.find<MarkersLayer>("nodes");
    for (const Marker& node : nodes.items) {
        open[cellAt(node.position)] &= nodes.types[node.type].blocks ? 0 : 1;
    }
    return open;
}

/// Clears the tiles that can be walked to from `start`, and returns them.
inline std::vector<Cell> flood(Raster<char>& open, Cell start) {
    std::vector<Cell> reached;
    const auto reach = [&](Cell cell) {
        if (open.valueOr(cell, 0) != 0) {
            open[reached.emplace_back(cell)] = 0;
        }
    };
    reach(start);
    for (std::size_t next = 0; next < reached.size();) {
        const Cell from = reached[next++];
        for (const Side side : allSides) {
            reach(from + stepTowards(side));
        }
    }
    return reached;
}

/// Tiles and nodes, counted apart from the product's own check.
inline int tilesCutOff(const Artifact& dungeon) {
    const Raster<char> open = walkableTiles(dungeon);
    Raster<char> left = open;
    const MarkersLayer& nodes = *dungeon.find<MarkersLayer>("nodes");
    flood(left, cellAt(nodes.items.at(0).position));
    const auto isLost = [&](const Marker& node) {
        const auto isOpenBeside = [&](Side side) {
            return open.valueOr(cellAt(node.position) + stepTowards(side), 0) != 0;
        };
        return nodes.types[node.type].blocks ? std::ranges::none_of(allSides, isOpenBeside)
                                             : open[cellAt(node.position)] == 0;
    };
    return static_cast<int>(std::ranges::count(left.values(), 1) +
                            std::ranges::count_if(nodes.items, isLost));
}

/// Whether one could walk off the map, or into the nothing around the rooms.
inline bool leaks(const Artifact& dungeon) {
    const GridLayer& grid = *dungeon.find<GridLayer>("tiles");
    for (const Cell cell : cellsOf(grid.cells)) {
        for (const Side side : allSides) {
            if (grid.walkable(cell) && grid.cells.valueOr(cell + stepTowards(side), 0) == 0) {
                return true;
            }
        }
    }
    return false;
}

inline int countNodes(const Artifact& dungeon, std::string_view type) {
    const MarkersLayer& nodes = *dungeon.find<MarkersLayer>("nodes");
    return static_cast<int>(std::ranges::count_if(
        nodes.items, [&](const Marker& node) { return nodes.types[node.type].name == type; }));
}

} // namespace seedscope::test

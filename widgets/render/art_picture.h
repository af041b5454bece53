#pragma once

#include "genlib/generators/dungeon/room_art.h"
#include "widgets/render/art_map.h"
#include "widgets/render/viewport.h"

#include <QCache>

#include <mutex>

class QPainter;

namespace seedscope {

/// The art of a dungeon's rooms, at any zoom. Rooms that look alike share a picture, and from afar
/// the whole dungeon is one. The artifact has to outlive it.
class ArtPicture {
public:
    explicit ArtPicture(const Artifact& artifact);

    void paint(QPainter& painter, const Viewport& view) const;

private:
    struct Look {
        RoomLook look;
        QRect area; ///< What its art covers, in tiles from the room's corner.
    };

    struct Room {
        int look = 0;
        QRect place; ///< In tiles.
    };

    /// At most `detail` pixels a tile, which is a power of two.
    QImage imageOf(int look, int detail) const;
    void paintRooms(QPainter& painter, const Viewport& view, int detail) const;

    Cell tileSize_;
    Rect bounds_;
    std::vector<Look> looks_;
    std::vector<Room> rooms_;

    mutable std::mutex mutex_;
    mutable MapPainter mapPainter_;
    mutable QCache<std::pair<int, int>, QImage> images_;
    QImage overview_; ///< Only of a dungeon with too many rooms to draw one by one.
    int overviewDetail_ = 1;
};

} // namespace seedscope

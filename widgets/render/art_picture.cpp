#include "widgets/render/art_picture.h"

#include <QPaintEngine>
#include <QPainter>

#include <bit>

namespace seedscope {
namespace {

constexpr qsizetype mostCachedBytes = qsizetype{256} << 20;
constexpr double mostOverviewPixels = 32e6;
constexpr double longestRoomPicture = 4096;
constexpr std::size_t mostRoomsOneByOne = 500;
constexpr int fullDetail = 1 << 12;
/// Art that reaches further than this many tiles out of its room is cut off.
constexpr int reach = 8;

QRectF placeOf(const QRect& tiles, const Viewport& view) {
    const QRectF area = tiles;
    return view.toScreen(Rect{area.x(), area.y(), area.width(), area.height()});
}

} // namespace

ArtPicture::ArtPicture(const Artifact& artifact)
    : tileSize_(firstLayer<ArtLayer>(artifact)->tileSize), bounds_(artifact.bounds),
      images_(mostCachedBytes) {
    const GridLayer& grid = *firstLayer<GridLayer>(artifact);
    std::map<RoomLook, int> known;
    for (const PlacedRoom& room : firstLayer<RoomsLayer>(artifact)->items) {
        if (!room.art) {
            continue;
        }
        const auto [entry, isNew] = known.emplace(lookOf(room, grid), looks_.size());
        if (isNew) {
            const QRect box(0, 0, room.size.x, room.size.y);
            const QRectF extent =
                QTransform::fromScale(1.0 / tileSize_.x, 1.0 / tileSize_.y)
                    .mapRect(MapPainter::extentOf(mapOf(entry->first, tileSize_)));
            const QRectF kept = extent & box.adjusted(-reach, -reach, reach, reach);
            looks_.push_back({entry->first, box | kept.toAlignedRect()});
        }
        rooms_.push_back({entry->second,
                          looks_[entry->second].area.translated(room.position.x, room.position.y)});
    }
    if (rooms_.size() > mostRoomsOneByOne) {
        overviewDetail_ = bounds_.width * bounds_.height * 4 <= mostOverviewPixels ? 2 : 1;
        overview_ = QImage(QSize(grid.cells.width(), grid.cells.height()) * overviewDetail_,
                           QImage::Format_ARGB32_Premultiplied);
        overview_.fill(Qt::transparent);
        QPainter painter(&overview_);
        paintRooms(painter, {.size = overview_.size(), .scale = 1.0 * overviewDetail_},
                   overviewDetail_);
    }
}

QImage ArtPicture::imageOf(int look, int detail) const {
    const auto& [roomLook, area] = looks_[look];
    detail = detail >= tileSize_.x ? fullDetail : detail;
    if (const QImage* cached = images_.object({look, detail})) {
        return *cached;
    }
    QImage image;
    if (detail == fullDetail) {
        const QRect pixels = QTransform::fromScale(tileSize_.x, tileSize_.y).mapRect(area);
        const double scale = longestRoomPicture / std::max(pixels.width(), pixels.height());
        image = mapPainter_.draw(mapOf(roomLook, tileSize_), pixels, std::min(scale, 1.0));
    } else {
        // By way of each larger size, so that zooming in finds those ready.
        image = imageOf(look, detail * 2)
                    .scaled(area.size() * detail, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
    images_.insert({look, detail}, new QImage(image), image.sizeInBytes());
    return image;
}

void ArtPicture::paintRooms(QPainter& painter, const Viewport& view, int detail) const {
    const QRectF screen({0, 0}, view.size);
    for (const auto& [look, tiles] : rooms_) {
        if (const QRectF place = placeOf(tiles, view); place.intersects(screen)) {
            painter.drawImage(place, imageOf(look, detail));
        }
    }
}

void ArtPicture::paint(QPainter& painter, const Viewport& view) const {
    const std::scoped_lock lock(mutex_);
    const bool isDrawing = painter.paintEngine()->type() == QPaintEngine::SVG;
    const double pixels = view.scale * painter.device()->devicePixelRatio();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, !isDrawing && pixels < tileSize_.x);
    if (!isDrawing && !overview_.isNull() && view.scale <= 2 * overviewDetail_) {
        painter.drawImage(view.toScreen(bounds_), overview_);
    } else {
        const auto wanted = static_cast<unsigned>(std::min<double>(std::ceil(pixels), fullDetail));
        paintRooms(painter, view, isDrawing ? fullDetail : static_cast<int>(std::bit_ceil(wanted)));
    }
}

} // namespace seedscope

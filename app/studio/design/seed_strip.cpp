#include "app/studio/design/seed_strip.h"

#include "widgets/chrome/thumbnail.h"

namespace seedscope {
namespace {

constexpr std::size_t mostSeeds = 16;
constexpr QSize pictureSize = {60, 44};
constexpr double slowestThumbnail = 100; // milliseconds

} // namespace

SeedStrip::SeedStrip(AssetCache& assets) : thumbnailer_(assets) {
    setFixedHeight(Thumbnail({}, pictureSize).height());
    // While a slider moves, the processor is for the main picture.
    settled_.setSingleShot(true);
    settled_.setInterval(120);
    connect(&settled_, &QTimer::timeout, this, [this] { thumbnailer_.render(recent_); });
}

void SeedStrip::setCurrent(const Recipe& recipe, double milliseconds) {
    const auto seedOf = [](const Thumbnailer::Order& order) { return order.recipe.seed; };
    if (std::ranges::count(recent_, recipe.seed, seedOf) == 0) {
        const QString number = QString::number(recipe.seed);
        auto* thumbnail = new Thumbnail(number, pictureSize);
        thumbnail->setParent(this);
        thumbnail->setObjectName("seed." + number);
        thumbnail->setToolTip(tr("Seed %1").arg(number));
        connect(thumbnail, &Thumbnail::clicked, this,
                [this, seed = recipe.seed] { emit chosen(seed); });
        recent_.insert(recent_.begin(), {thumbnail, recipe});
        if (recent_.size() > mostSeeds) {
            delete recent_.back().thumbnail;
            recent_.pop_back();
        }
        arrange();
    }
    const bool slow = milliseconds > slowestThumbnail;
    for (auto& [thumbnail, shown] : recent_) {
        shown = recipe.withSeed(shown.seed);
        thumbnail->setChecked(shown.seed == recipe.seed);
        if (slow) {
            thumbnail->setImage({});
        }
    }
    if (slow) {
        settled_.stop();
        thumbnailer_.render({});
    } else {
        settled_.start();
    }
}

void SeedStrip::resizeEvent(QResizeEvent*) {
    arrange();
}

/// Not a layout, which would make the window as wide as all the seeds.
void SeedStrip::arrange() {
    int left = 0;
    for (const auto& [thumbnail, recipe] : recent_) {
        thumbnail->move(left, 0);
        left += thumbnail->width() + 2;
        thumbnail->setVisible(left <= width());
    }
}

} // namespace seedscope

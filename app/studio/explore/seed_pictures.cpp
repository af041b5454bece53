#include "app/studio/explore/seed_pictures.h"

#include "app/studio/design/preview.h"
#include "genlib/core/parallel.h"

namespace seedscope {

SeedPictures::SeedPictures(AssetCache& assets) : assets_(assets) {
    pool_.setMaxThreadCount(std::max(1, availableThreads() - 1));
}

SeedPictures::~SeedPictures() {
    stop_.request_stop();
    pool_.waitForDone();
}

void SeedPictures::setRecipe(const Recipe& recipe) {
    if (recipe_ && recipe_->generator != recipe.generator) {
        cache_.clear();
    }
    std::exchange(stop_, {}).request_stop();
    recipe_ = recipe;
    ++edition_;
}

void SeedPictures::want(QList<Seed> seeds, QSize size) {
    wanted_ = std::move(seeds);
    size_ = size;
    renderMore();
}

QImage SeedPictures::of(Seed seed) const {
    const Rendered* held = cache_.object(seed);
    return held != nullptr ? held->image : QImage();
}

void SeedPictures::renderMore() {
    while (recipe_ && rendering_.size() < pool_.maxThreadCount() && !wanted_.empty()) {
        const Seed seed = wanted_.takeFirst();
        const Rendered* held = cache_.object(seed);
        if (rendering_.contains(seed) ||
            (held != nullptr && held->edition == edition_ && held->size == size_)) {
            continue;
        }
        rendering_.insert(seed);
        pool_.start([this, recipe = recipe_->withSeed(seed), edition = edition_, size = size_,
                     stop = stop_.get_token()] {
            const Rendered made{makeThumbnail(recipe, size, assets_, stop), edition, size};
            QMetaObject::invokeMethod(this, [=, this] {
                rendering_.remove(recipe.seed);
                const bool wasCancelled = made.image.isNull() && stop.stop_requested();
                if (!wasCancelled && recipe.generator == recipe_->generator) {
                    cache_.insert(recipe.seed, new Rendered(made),
                                  std::max<qsizetype>(made.image.sizeInBytes(), 1024));
                }
                renderMore();
                emit arrived();
            });
        });
    }
}

} // namespace seedscope

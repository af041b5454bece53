#pragma once

#include "genlib/core/recipe.h"

#include <QCache>
#include <QImage>
#include <QSet>
#include <QThreadPool>

namespace seedscope {

/// Thumbnails of one recipe's seeds, rendered off the UI thread when they are wanted.
class SeedPictures : public QObject {
    Q_OBJECT

public:
    static constexpr qsizetype mostBytes = 64 << 20;

    explicit SeedPictures(AssetCache& assets);
    ~SeedPictures() override;

    /// A picture of the last recipe or size stands in until its successor is ready.
    void setRecipe(const Recipe& recipe);

    /// In place of what was wanted before.
    void want(QList<Seed> seeds, QSize size);

    /// Null until there is one.
    [[nodiscard]] QImage of(Seed seed) const;

    [[nodiscard]] bool isIdle() const { return rendering_.empty(); }

signals:
    void arrived();

private:
    struct Rendered {
        QImage image;
        int edition = 0;
        QSize size;
    };

    void renderMore();

    AssetCache& assets_;
    std::optional<Recipe> recipe_;
    int edition_ = 0;
    QSize size_;
    QList<Seed> wanted_;
    QSet<Seed> rendering_;
    QCache<Seed, Rendered> cache_{mostBytes};
    std::stop_source stop_;
    QThreadPool pool_;
};

} // namespace seedscope

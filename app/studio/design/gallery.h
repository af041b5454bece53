#pragma once

#include "app/studio/design/thumbnailer.h"

#include <QWidget>

namespace seedscope {

/// Every preset of every generator, as the current seed makes it.
class Gallery : public QWidget {
    Q_OBJECT

public:
    explicit Gallery(AssetCache& assets);

    void setCurrent(const Recipe& recipe);

signals:
    /// With the current seed.
    void chosen(const seedscope::Recipe& recipe, const QString& title);

private:
    std::vector<Thumbnailer::Order> presets_;
    std::optional<Seed> seed_;
    Thumbnailer thumbnailer_;
};

} // namespace seedscope

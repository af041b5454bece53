#pragma once

#include "app/studio/design/thumbnailer.h"

#include <QWidget>

class QBoxLayout;

namespace seedscope {

/// The generators, and the presets of the current one, as the current seed makes them.
class Gallery : public QWidget {
    Q_OBJECT

public:
    explicit Gallery(AssetCache& assets);

    void setCurrent(const Recipe& recipe);

signals:
    /// With the current seed.
    void chosen(const seedscope::Recipe& recipe, const QString& title);

private:
    Thumbnailer::Order makeEntry(const Generator& generator, const Preset& preset,
                                 const std::string& caption, QSize size);

    std::vector<Thumbnailer::Order> generators_;
    std::vector<Thumbnailer::Order> presets_;
    QBoxLayout* presetsLayout_;
    Seed seed_ = 0;
    Thumbnailer thumbnailer_;
};

} // namespace seedscope

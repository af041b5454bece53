#pragma once

#include "app/studio/design/thumbnailer.h"

#include <QTimer>
#include <QWidget>

namespace seedscope {

/// The seeds looked at lately, each as the current values make it.
class SeedStrip : public QWidget {
    Q_OBJECT

public:
    explicit SeedStrip(AssetCache& assets);

    /// A seed that is new to the strip goes to its front. `milliseconds` is what the recipe took to
    /// generate: very slow ones get no thumbnails.
    void setCurrent(const Recipe& recipe, double milliseconds);

signals:
    void chosen(seedscope::Seed seed);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();

    std::vector<Thumbnailer::Order> recent_;
    Thumbnailer thumbnailer_;
    QTimer settled_;
};

} // namespace seedscope

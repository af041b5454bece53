#include "app/studio/design/gallery.h"

#include "genlib/generators/registry.h"
#include "widgets/chrome/controls.h"
#include "widgets/chrome/section.h"
#include "widgets/chrome/thumbnail.h"

#include <QGridLayout>

namespace seedscope {

Gallery::Gallery(AssetCache& assets) : thumbnailer_(assets) {
    constexpr int columns = 4;
    QBoxLayout* sections = column(this, 2);
    for (const Generator& generator : generators()) {
        auto* content = new QWidget;
        auto* grid = new QGridLayout(content);
        grid->setContentsMargins(0, 0, 0, 0);
        grid->setSpacing(0);
        grid->setColumnStretch(columns, 1);
        for (const Preset& preset : generator.presets) {
            const QString title = QString::fromStdString(preset.title);
            auto* thumbnail = new Thumbnail(title, {60, 52});
            thumbnail->setObjectName(
                QString::fromStdString(fmt::format("preset.{}.{}", generator.name, preset.name)));
            thumbnail->setStatusTip(QString::fromStdString(generator.summary));
            connect(thumbnail, &Thumbnail::clicked, this, [this, title, index = presets_.size()] {
                emit chosen(presets_[index].recipe, title);
            });
            presets_.push_back({thumbnail, Recipe(generator, preset)});
            grid->addWidget(thumbnail, grid->count() / columns, grid->count() % columns);
        }
        sections->addWidget(new Section(QString::fromStdString(generator.title), content));
    }
}

void Gallery::setCurrent(const Recipe& recipe) {
    for (auto& [thumbnail, preset] : presets_) {
        preset.seed = recipe.seed;
        thumbnail->setChecked(preset.generator == recipe.generator &&
                              preset.values == recipe.values);
    }
    if (std::exchange(seed_, recipe.seed) != recipe.seed) {
        thumbnailer_.render(presets_);
    }
}

} // namespace seedscope

#include "app/studio/design/gallery.h"

#include "genlib/generators/registry.h"
#include "widgets/chrome/controls.h"
#include "widgets/chrome/section.h"
#include "widgets/chrome/thumbnail.h"

#include <QGridLayout>

namespace seedscope {
namespace {

QWidget* gridOf(const std::vector<Thumbnailer::Order>& entries, int columns) {
    auto* widget = new QWidget;
    auto* grid = new QGridLayout(widget);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(0);
    grid->setColumnStretch(columns, 1);
    for (const auto& [thumbnail, recipe] : entries) {
        grid->addWidget(thumbnail, grid->count() / columns, grid->count() % columns);
    }
    return widget;
}

} // namespace

Gallery::Gallery(AssetCache& assets) : thumbnailer_(assets) {
    for (const Generator& generator : generators()) {
        generators_.push_back(
            makeEntry(generator, generator.presets.front(), generator.title, {47, 42}));
        generators_.back().thumbnail->setObjectName(
            QString::fromStdString("generator." + generator.name));
    }
    auto* presets = new QWidget;
    presetsLayout_ = column(presets);
    QBoxLayout* sections = column(this, 2);
    sections->addWidget(new Section(tr("Generators"), gridOf(generators_, 5)));
    sections->addWidget(new Section(tr("Presets"), presets));
}

Thumbnailer::Order Gallery::makeEntry(const Generator& generator, const Preset& preset,
                                      const std::string& caption, QSize size) {
    const Recipe recipe(generator, preset);
    auto* thumbnail = new Thumbnail(QString::fromStdString(caption), size);
    thumbnail->setObjectName(QString::fromStdString("preset." + preset.name));
    thumbnail->setStatusTip(QString::fromStdString(generator.summary));
    connect(thumbnail, &Thumbnail::clicked, this,
            [this, recipe, thumbnail] { emit chosen(recipe.withSeed(seed_), thumbnail->text()); });
    return {thumbnail, recipe};
}

void Gallery::setCurrent(const Recipe& recipe) {
    const bool another = presets_.empty() || presets_.front().recipe.generator != recipe.generator;
    if (another) {
        presets_.clear();
        for (const Preset& preset : recipe.generator->presets) {
            presets_.push_back(makeEntry(*recipe.generator, preset, preset.title, {60, 52}));
        }
        clear(presetsLayout_);
        presetsLayout_->addWidget(gridOf(presets_, 4));
    }
    std::vector<Thumbnailer::Order> orders;
    for (const auto& [thumbnail, preset] : presets_) {
        thumbnail->setChecked(preset.values == recipe.values);
        orders.push_back({thumbnail, preset.withSeed(recipe.seed)});
    }
    for (const auto& [thumbnail, preset] : generators_) {
        thumbnail->setChecked(preset.generator == recipe.generator);
        orders.push_back({thumbnail, preset.withSeed(recipe.seed)});
    }
    if (std::exchange(seed_, recipe.seed) != recipe.seed || another) {
        thumbnailer_.render(orders);
    }
}

} // namespace seedscope

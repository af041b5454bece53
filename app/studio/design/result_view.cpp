#include "app/studio/design/result_view.h"

#include "widgets/render/vector_layers.h"
#include "widgets/theme/theme.h"

#include <QPainter>

#include <ranges>

namespace seedscope {
namespace {

const char* const gridId = "grid";
const char* const changesId = "changes";
const char* const fittedKey = "fitted";
const char* const on = "on";
const char* const off = "off";
const std::string layerPrefix = "layer.";

QColor veil(int alpha) {
    QColor colour = theme().canvas;
    colour.setAlpha(alpha);
    return colour;
}

/// Fitting shows what is gone too.
Rect withBaseline(const Artifact& now, const Artifact& baseline) {
    const auto boxOf = [](Rect rect) { return QRectF(rect.x, rect.y, rect.width, rect.height); };
    const Point shift = now.anchor - baseline.anchor;
    const QRectF both = boxOf(now.bounds) | boxOf(baseline.bounds).translated(shift.x, shift.y);
    return {both.x(), both.y(), both.width(), both.height()};
}

} // namespace

ResultView::ResultView() {
    setPainter(std::bind_front(&ResultView::paint, this));
    setInspector(std::bind_front(&ResultView::factsAt, this));
}

void ResultView::setPreview(const Preview& preview) {
    const Rect boundsBefore = picture_ ? picture_->artifact().bounds : Rect();
    picture_ = preview.picture;
    surroundings_ = preview.surroundings;
    changes_ = preview.changes;
    changesInWords_ = preview.changesInWords;
    stale_ = false;
    const Generator* generator = preview.plan.recipe().generator;
    const bool another = std::exchange(generator_, generator) != generator;
    const Rect bounds = picture_->artifact().bounds;
    const bool moved = bounds != boundsBefore;
    setBounds(changes_ ? withBaseline(picture_->artifact(), preview.baseline->artifact()) : bounds);
    if (another || (moved && !view().toScreen(bounds).intersects(rect()))) {
        fit();
    }
    update();
}

void ResultView::setFailed(const Generator* generator,
                           const std::shared_ptr<const Artifact>& partial) {
    if (partial) {
        setStored(generator, std::make_shared<Picture>(*partial));
    }
    stale_ = !partial;
    update();
}

void ResultView::setStored(const Generator* generator, PicturePointer picture) {
    generator_ = generator;
    picture_ = std::move(picture);
    surroundings_.reset();
    changes_.reset();
    stale_ = false;
    if (picture_) {
        setBounds(picture_->artifact().bounds);
    }
    update();
}

void ResultView::describe(CapturedView& described) {
    if (!picture_ || stale_) {
        return;
    }
    described.shown = view().visible();
    if (isFitted() && !changes_) {
        described.settings[fittedKey] = on;
    }
    described.settings[gridId] = showsGrid_ ? on : off;
    for (const Layer& layer : picture_->artifact().layers) {
        if (isDrawn(layer)) {
            described.settings[layerPrefix + layer.name] =
                layers_[generator_].shows(layer) ? on : off;
        }
    }
}

void ResultView::restoreLayers(const Generator* generator, const CapturedView& described) {
    layers_[generator] = {};
    showsGrid_ = false;
    for (const auto& [key, value] : described.settings) {
        if (key == gridId) {
            showsGrid_ = value == on;
        } else if (key.starts_with(layerPrefix)) {
            layers_[generator].shown[key.substr(layerPrefix.size())] = value == on;
        }
    }
}

void ResultView::restoreArea(const CapturedView& described) {
    const Rect shown = described.shown.value_or(Rect());
    if (shown.width > 0 && shown.height > 0 && !described.settings.contains(fittedKey)) {
        restoreView(shown);
    } else {
        fit();
    }
}

std::vector<LayerRow> ResultView::layerRows() {
    std::vector<LayerRow> rows;
    if (!picture_) {
        return rows;
    }
    if (changes_) {
        rows.push_back({changesId, changesInWords_, showsChanges_});
        for (const Layer& layer : changes_->artifact().layers) {
            for (const LegendEntry& entry : legendOf(layer)) {
                if (!entry.name.isEmpty() && std::ranges::count(rows[0].legend, entry) == 0) {
                    rows[0].legend.push_back(entry);
                }
            }
        }
    }
    for (const Layer& layer : picture_->artifact().layers | std::views::reverse) {
        if (isDrawn(layer)) {
            rows.push_back({QString::fromStdString(layer.name), QString::fromStdString(layer.title),
                            layers_[generator_].shows(layer), legendOf(layer)});
        }
    }
    rows.push_back({gridId, tr("Grid"), showsGrid_});
    return rows;
}

void ResultView::setLayerShown(const QString& id, bool shown) {
    (id == gridId      ? showsGrid_
     : id == changesId ? showsChanges_
                       : layers_[generator_].shown[id.toStdString()]) = shown;
    update();
}

/// An endless map goes on to both edges of the view.
Rect ResultView::area() const {
    const Rect bounds = picture_->artifact().bounds;
    const Rect seen = view().visible();
    return generator_->window != nullptr ? Rect{seen.x, bounds.y, seen.width, bounds.height}
                                         : bounds;
}

void ResultView::paint(QPainter& painter, const Viewport& view) {
    if (!picture_) {
        return;
    }
    const LayerChoices& layers = layers_[generator_];
    const Artifact& artifact = picture_->artifact();
    const QRectF whole = rect();
    const QRectF result = view.toScreen(artifact.bounds);
    if (generator_->window != nullptr) {
        painter.fillRect(whole, QColor::fromRgba(artifact.ground));
    }
    if (!surroundings_ ||
        !view.toScreen(surroundings_->artifact().bounds).contains(result & whole)) {
        picture_->paint(painter, view, layers);
    }
    if (surroundings_) {
        surroundings_->paint(painter, view, layers);
    }
    if (changes_ && showsChanges_) {
        Viewport shifted = view;
        shifted.origin = view.origin + changes_->artifact().anchor - artifact.anchor;
        changes_->paint(painter, shifted);
    }
    if (showsGrid_) {
        paintGrid(painter, view, area());
    }
    if (generator_->window != nullptr) {
        // What is exported and measured stands out from the rest of the endless map.
        painter.fillRect(
            QRectF(0, 0, std::clamp(result.left(), 0.0, whole.width()), whole.height()), veil(70));
        const double right = std::clamp(result.right(), 0.0, whole.width());
        painter.fillRect(QRectF(right, 0, whole.width() - right, whole.height()), veil(70));
    }
    if (stale_) {
        painter.fillRect(whole, veil(170));
    }
}

std::vector<Fact> ResultView::factsAt(Point place, double reach) {
    if (!picture_ || stale_ || !view().toScreen(area()).contains(view().toScreen(place))) {
        return {};
    }
    std::vector<Fact> facts = inspect((surroundings_ ? surroundings_ : picture_)->artifact(),
                                      layers_[generator_], place, reach);
    facts.push_back(
        {tr("Position"), QString::fromStdString(fmt::format("{:.0f}, {:.0f}", std::floor(place.x),
                                                            std::floor(place.y)))});
    return facts;
}

} // namespace seedscope

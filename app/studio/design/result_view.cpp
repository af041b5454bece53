#include "app/studio/design/result_view.h"

#include "widgets/render/vector_layers.h"
#include "widgets/theme/theme.h"

#include <QPainter>

namespace seedscope {
namespace {

const char* const gridId = "grid";

QColor veil(int alpha) {
    QColor colour = theme().canvas;
    colour.setAlpha(alpha);
    return colour;
}

} // namespace

ResultView::ResultView() {
    setPainter(std::bind_front(&ResultView::paint, this));
    setInspector(std::bind_front(&ResultView::factsAt, this));
}

void ResultView::setPreview(const Preview& preview) {
    picture_ = preview.picture;
    surroundings_ = preview.surroundings;
    stale_ = false;
    const Generator* generator = preview.plan.recipe().generator;
    const bool another = std::exchange(generator_, generator) != generator;
    setBounds(picture_->artifact().bounds);
    if (another) {
        fit();
    }
    update();
}

void ResultView::setFailed(const Generator* generator,
                           const std::shared_ptr<const Artifact>& partial) {
    stale_ = !partial;
    if (partial) {
        generator_ = generator;
        picture_ = std::make_shared<Picture>(*partial);
        surroundings_.reset();
        setBounds(partial->bounds);
    }
    update();
}

std::vector<LayerRow> ResultView::layerRows() {
    std::vector<LayerRow> rows;
    for (const Layer& layer : picture_->artifact().layers) {
        if (isDrawn(layer)) {
            rows.push_back({QString::fromStdString(layer.name), QString::fromStdString(layer.title),
                            layers_[generator_].shows(layer), legendOf(layer)});
        }
    }
    rows.push_back({gridId, tr("Grid"), showsGrid_});
    return rows;
}

void ResultView::setLayerShown(const QString& id, bool shown) {
    (id == gridId ? showsGrid_ : layers_[generator_].shown[id.toStdString()]) = shown;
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
    if (artifact.ground != 0) {
        painter.fillRect(whole, QColor::fromRgba(artifact.ground));
    }
    if (!surroundings_ ||
        !view.toScreen(surroundings_->artifact().bounds).contains(result & whole)) {
        picture_->paint(painter, view, layers);
    }
    if (surroundings_) {
        surroundings_->paint(painter, view, layers);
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

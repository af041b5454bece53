#include "app/studio/design/preview.h"

#include "genlib/core/parallel.h"

#include <QElapsedTimer>

namespace seedscope {
namespace {

Result<Preview> generateOnce(const Recipe& recipe, AssetCache& assets, const RunOptions& options) {
    SEEDSCOPE_TRY(plan, Plan::prepare(recipe, assets, ChangedAssets::Warn));
    QElapsedTimer clock;
    clock.start();
    SEEDSCOPE_TRY(artifact, plan.run(recipe.seed, options));
    return Preview{.plan = std::move(plan),
                   .picture = std::make_shared<Picture>(std::move(artifact)),
                   .milliseconds = static_cast<double>(clock.nsecsElapsed()) / 1e6};
}

QString inWords(const Difference& difference) {
    QStringList parts;
    for (const auto& [count, what] : {std::pair(difference.tiles, "tile"),
                                      {difference.markers, "marker"},
                                      {difference.curves, "curve"}}) {
        if (count > 0) {
            parts.append(QString("%1 %2%3").arg(count).arg(what, count == 1 ? "" : "s"));
        }
    }
    return parts.isEmpty() ? "Baseline: no change" : "Changed: " + parts.join(", ");
}

} // namespace

Result<Preview> makePreview(const PreviewRequest& request, AssetCache& assets,
                            const std::stop_token& stop) {
    // One core stays free for the UI.
    const RunOptions options = {.threads = std::max(availableThreads() - 1, 1),
                                .listSteps = true,
                                .untilStep = request.step,
                                .overlays = true,
                                .stop = stop};
    SEEDSCOPE_TRY(preview, generateOnce(request.recipe, assets, options));
    preview.picture->prepare(request.layers);

    if (request.baseline && request.step == RunOptions::lastStep) {
        Difference difference =
            differenceOf(request.baseline->artifact(), preview.picture->artifact());
        preview.baseline = request.baseline;
        preview.changesInWords = inWords(difference);
        preview.changes = std::make_shared<Picture>(std::move(difference.picture));
        preview.changes->prepare({});
    }

    const auto window = request.recipe.generator->window;
    if (window != nullptr && request.step == RunOptions::lastStep) {
        Recipe wider = request.recipe;
        for (const auto& [key, value] :
             window(preview.plan.inputs(), request.columns.least, request.columns.most)) {
            wider.values[key] = value;
        }
        SEEDSCOPE_TRY(around, generateOnce(wider, assets, {.stop = stop}));
        preview.surroundings = around.picture;
    }
    return std::move(preview);
}

QImage makeThumbnail(const Recipe& recipe, QSize size, AssetCache& assets,
                     const std::stop_token& stop) {
    const Result<Preview> preview = generateOnce(recipe, assets, {.stop = stop});
    if (!preview) {
        return {};
    }
    const Artifact& artifact = preview->picture->artifact();
    const QSizeF shape(artifact.bounds.width, artifact.bounds.height);
    // A map with no margins of its own covers the thumbnail and is cropped.
    const bool cropped = artifact.ground == 0 || recipe.generator->window != nullptr;
    const QSize painted =
        cropped ? shape.scaled(size, Qt::KeepAspectRatioByExpanding).toSize().boundedTo(size * 4)
                : size;
    // Painted large and then averaged down, or walls one tile thick would flicker in and out.
    constexpr int ratio = 3;
    const QRect middle(QPoint(painted.width() - size.width(), painted.height() - size.height()) *
                           ratio / 2,
                       size * ratio);
    QImage image = preview->picture->toImage(painted, {}, ratio).copy(middle);
    image.setDevicePixelRatio(1);
    return image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

} // namespace seedscope

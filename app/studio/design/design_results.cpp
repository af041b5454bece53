#include "app/studio/design/design_workspace.h"

#include "app/studio/design/capture_card.h"
#include "app/studio/design/metrics_view.h"
#include "app/studio/design/result_view.h"
#include "app/studio/design/seed_strip.h"
#include "app/studio/design/step_bar.h"
#include "app/studio/design/text_view.h"
#include "app/studio/rooms/room_editor.h"
#include "widgets/chrome/banner.h"
#include "widgets/params/param_panel.h"

#include <QRegularExpression>

// How the Design workspace asks for a result, and shows it or its failure.
namespace seedscope {

void DesignWorkspace::requestPreview() {
    const Rect seen = view_->view().visible();
    columns_ = {seen.x - seen.width / 2, seen.x + seen.width * 1.5};
    const PreviewRequest request = {document_.recipe(), view_->layers(generator_), steps_->step(),
                                    columns_, baseline_};
    const OpenedCapturePointer origin = document_.isAsCaptured() ? document_.origin() : nullptr;
    job_.request([this, request, origin](const std::stop_token& stop) {
        const Result<Preview> preview = makePreview(request, assets_, stop);
        return [this, preview, origin, recipe = request.recipe,
                stored = origin ? storedIfOutdated(*origin->capture.seed, request, preview, assets_,
                                                   stop)
                                : std::nullopt,
                params = panelParams(request.recipe, assets_),
                isBare = lacksUsableRoom(request.recipe, assets_)] {
            params_->setParams(params);
            watcher_.watch(document_.recipe(), preview ? &preview->plan : nullptr);
            shownRecipe_ = recipe;
            shownCapture_ = stored && !prefersToday_ ? origin : nullptr;
            if (shownCapture_) {
                showStored(*origin->capture.seed, *stored);
            } else if (preview) {
                showPreview(*preview);
            } else {
                showFailure(preview.error());
            }
            explainStored(stored);
            restoreAwaitedArea();
            if (isBare && rooms_->isVisible()) {
                // A set that has just been begun is no mistake.
                verdict_->say(Banner::Kind::Warning,
                              tr("The dungeon appears once a room has floor and a doorway."));
            }
        };
    });
}

void DesignWorkspace::showFailure(const Error& error) {
    // The panel shows labels, where the command line has keys.
    QString message = QString::fromStdString(error.message);
    for (const Param& param : generator_->params) {
        if (param.key.find('_') != std::string::npos) {
            const QString word = R"((?<![\w/.'])%1(?![\w/']|\.\w))";
            message.replace(QRegularExpression(word.arg(param.key.c_str())),
                            QString("“%1”").arg(param.label.c_str()));
        }
    }
    warnings_.clear();
    // Undo cannot mend a file that another program has saved.
    const Recipe& recipe = document_.recipe();
    const bool followsAnEdit =
        document_.history().canUndo() && !document_.isAsCaptured() && lastGood_ &&
        (lastGood_->values != recipe.values || lastGood_->seed != recipe.seed);
    verdict_->say(Banner::Kind::Error, message,
                  followsAnEdit ? Banner::Remedy{tr("Undo"), [this] { document_.history().undo(); }}
                                : Banner::Remedy());
    steps_->setSteps({});
    view_->setFailed(generator_, error.partial);
    if (error.partial) {
        layers_->setRows(view_->layerRows());
    }
    metrics_->setStale(*generator_);
    card_->setResult(recipe, {});
}

void DesignWorkspace::showPreview(const Preview& preview) {
    lastGood_ = preview.plan.recipe();
    differs_ = !preview.plan.differences().empty();
    const Artifact& artifact = preview.picture->artifact();
    view_->setPreview(preview);
    steps_->setSteps(artifact.steps);
    metrics_->setResult(*generator_, artifact, preview.baseline);
    // Midway, some layers are still missing, and the panels should not jump.
    if (!artifact.metrics.empty()) {
        finished_ = preview.picture;
        card_->setResult(*lastGood_, artifact.metrics);
        layers_->setRows(view_->layerRows());
    }
    text_->setArtifact(artifact);
    recentSeeds_->setCurrent(preview.plan.recipe(), preview.milliseconds);
    showWarnings(preview.plan);
}

void DesignWorkspace::showWarnings(const Plan& plan) {
    constexpr qsizetype mostShown = 3;
    QStringList lines;
    for (const std::string& warning : plan.warnings()) {
        lines.append(QString::fromStdString(warning));
    }
    if (lines.size() > mostShown) {
        const qsizetype more = lines.size() - mostShown;
        lines.resize(mostShown);
        lines.append(tr("And %1 more.").arg(more));
    }
    // A warning that was dismissed stays away until there is something else to say.
    const QString text = lines.join('\n');
    if (std::exchange(warnings_, text) != text && !text.isEmpty()) {
        const auto accept = [this, current = plan.recipe()] {
            Recipe recipe = document_.recipe();
            recipe.revision = current.revision;
            recipe.assetDigests = current.assetDigests;
            document_.edit(std::move(recipe), tr("Accept Differences"));
        };
        verdict_->say(Banner::Kind::Warning, text,
                      plan.differences().empty() ? Banner::Remedy()
                                                 : Banner::Remedy{tr("Accept"), accept});
    } else if (text.isEmpty()) {
        verdict_->hide();
    }
}

} // namespace seedscope

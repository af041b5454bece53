#include "app/studio/design/stored_result.h"

#include "genlib/core/text.h"
#include "genlib/formats/privacy.h"

#include <QObject>

namespace seedscope {
namespace {

bool lacksFiles(const Recipe& recipe) {
    return std::ranges::any_of(recipe.assetDigests, [&](const auto& asset) {
        return !recipe.held(asset.first) && !isBundled(toText(recipe.values.at(asset.first)));
    });
}

QString whyAnother(const Recipe& captured, const Recipe& today) {
    if (captured.revision != today.revision) {
        return QObject::tr("It was made with revision %1 of %2, and revision %3 gives another.")
            .arg(captured.revision)
            .arg(QString::fromStdString(captured.generator->name))
            .arg(today.revision);
    }
    return captured.assetDigests != today.assetDigests
               ? QObject::tr("The files that it was made from have changed, and give another.")
               : QObject::tr("This version of Seedscope gives another.");
}

/// Empty if the outcome is the captured one.
QString whatHappens(const CapturedSeed& captured, const Result<Plan>& plan,
                    const Result<std::string>& digest) {
    if (digest) {
        return *digest == captured.digest ? QString()
               : captured.digest.empty()  ? QObject::tr("Today the seed no longer fails.")
                                          : whyAnother(captured.recipe, plan->recipe());
    }
    if (!plan && lacksFiles(captured.recipe)) {
        return QObject::tr("Its assets were left out, so it cannot be made here. To tune on, "
                           "choose their folder in the panel.");
    }
    return withoutSecrets(digest.error().message) == captured.failure
               ? QString()
               : QObject::tr("Today it fails: %1")
                     .arg(QString::fromStdString(digest.error().message));
}

} // namespace

std::optional<StoredResult> storedIfOutdated(const CapturedSeed& captured,
                                             const PreviewRequest& request,
                                             const Result<Preview>& today, AssetCache& assets,
                                             const std::stop_token& stop) {
    const Result<Plan> plan =
        today ? today->plan : Plan::prepare(request.recipe, assets, ChangedAssets::Warn);
    const auto finish = [&](const Plan& prepared) {
        return prepared.run(request.recipe.seed, {.stop = stop}).map([](const Artifact& result) {
            return digestOf(result);
        });
    };
    const auto shown = [](const Preview& preview) { return digestOf(preview.picture->artifact()); };
    QString reason = whatHappens(captured, plan,
                                 request.step == RunOptions::lastStep ? today.map(shown)
                                                                      : plan.and_then(finish));
    if (reason.isEmpty()) {
        return std::nullopt;
    }
    if (!captured.setAside.empty()) {
        reason += QObject::tr(" This version cannot use %1.")
                      .arg(QString::fromStdString(listed(captured.setAside)));
    }
    StoredResult stored = {.reason = reason, .runsToday = plan.has_value()};
    if (captured.result) {
        stored.picture = std::make_shared<Picture>(*captured.result);
        stored.picture->prepare(request.layers);
    }
    return stored;
}

} // namespace seedscope

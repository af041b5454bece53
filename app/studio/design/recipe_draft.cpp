#include "app/studio/design/recipe_draft.h"

#include "genlib/formats/recipe_json.h"
#include "genlib/generators/registry.h"

#include <QSettings>

namespace seedscope {
namespace {

const char* const draftKey = "design/draft";
const char* const fileKey = "design/draftFile";
const char* const captureKey = "design/draftCapture";
const char* const untouchedKey = "design/draftAsCaptured";
const char* const heldKey = "design/draftHeld";

Document::State withCapture(Recipe recipe, const QString& file, const QStringList& heldKeys) {
    Result<Capture> capture = readCapture(file.toStdString());
    if (!capture || !capture->seed || capture->seed->recipe.generator != recipe.generator) {
        return {recipe};
    }
    const auto origin = std::make_shared<OpenedCapture>(std::move(*capture), file);
    const Recipe& captured = origin->capture.seed->recipe;
    for (const auto& [key, files] : captured.heldAssets) {
        if (heldKeys.contains(QString::fromStdString(key))) {
            recipe.values[key] = captured.values.at(key);
            recipe.heldAssets[key] = files;
        }
    }
    return {.recipe = QSettings().value(untouchedKey).toBool() ? captured : recipe,
            .origin = origin};
}

} // namespace

Document::State RecipeDraft::last() {
    const QSettings settings;
    // A saved recipe is read anew, since the team may have changed it.
    const QString file = settings.value(fileKey).toString();
    if (const Result<Recipe> held = loadRecipe(file.toStdString())) {
        return {*held, file};
    }
    const std::string draft = settings.value(draftKey).toString().toStdString();
    const Recipe recipe = parseRecipeJson(draft, "/").value_or(Recipe(generators().front()));
    const QString capture = settings.value(captureKey).toString();
    return capture.isEmpty() ? Document::State{recipe}
                             : withCapture(recipe, capture, settings.value(heldKey).toStringList());
}

RecipeDraft::RecipeDraft(const Document& document) : document_(document) {
    due_.setSingleShot(true);
    due_.setInterval(1000);
    connect(&document, &Document::changed, &due_, qOverload<>(&QTimer::start));
    connect(&due_, &QTimer::timeout, this, &RecipeDraft::keep);
}

RecipeDraft::~RecipeDraft() {
    if (due_.isActive()) {
        keep();
    }
}

QString RecipeDraft::loss() const {
    const QSettings settings;
    if (!document_.file().isEmpty() || !document_.recipe().heldAssets.empty() ||
        settings.value(heldKey).toStringList().empty()) {
        return {};
    }
    return tr("This recipe had its files from %1, which can no longer be read. Open that capture "
              "again, or choose a folder in the panel.")
        .arg(settings.value(captureKey).toString());
}

void RecipeDraft::keep() {
    QStringList held;
    for (const auto& [key, files] : document_.recipe().heldAssets) {
        held << QString::fromStdString(key);
    }
    QSettings settings;
    settings.setValue(draftKey, QString::fromStdString(toRecipeJson(document_.recipe(), "/")));
    settings.setValue(fileKey, document_.isModified() ? QString() : document_.file());
    settings.setValue(captureKey, document_.origin() ? document_.origin()->file : QString());
    settings.setValue(untouchedKey, document_.isAsCaptured() &&
                                        document_.recipe().goals ==
                                            document_.origin()->capture.seed->recipe.goals);
    settings.setValue(heldKey, held);
}

} // namespace seedscope

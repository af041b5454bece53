#include "app/studio/design/recipe_files.h"

#include "app/studio/capture/report_files.h"
#include "app/studio/recent.h"
#include "app/studio/workspace.h"
#include "genlib/core/files.h"
#include "genlib/formats/link.h"
#include "genlib/formats/recipe_json.h"
#include "genlib/formats/source.h"
#include "genlib/generators/registry.h"
#include "widgets/chrome/controls.h"
#include "widgets/render/export.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace seedscope {
namespace {

const char* const unsavedKey = "design/unsaved";

bool isPreset(const Recipe& recipe) {
    return recipe.values == Recipe(*recipe.generator).values ||
           std::ranges::any_of(recipe.generator->presets, [&](const Preset& preset) {
               return Recipe(*recipe.generator, preset).values == recipe.values;
           });
}

/// Its link, unless it has goals, which a link cannot hold.
QString unsavedEntryOf(const Recipe& recipe) {
    return QString::fromStdString(recipe.goals.empty() ? toLink(recipe)
                                                       : toRecipeJson(recipe, "/"));
}

int ask(QWidget* window, const QString& title, const QString& text,
        QMessageBox::StandardButtons answers) {
    QMessageBox question(QMessageBox::NoIcon, title, {}, answers, window);
    question.setTextFormat(Qt::PlainText);
    question.setText(text);
    return question.exec();
}

QString nameOf(const QString& file) {
    return QFileInfo(file).fileName();
}

Result<void> exportStored(const Recipe& recipe, const Picture& stored, AssetCache& assets,
                          const QString& file, const LayerChoices& layers) {
    if (!QDir::match("*.png *.svg", nameOf(file))) {
        return badInput("{} was not written: a result that only the capture holds can be exported "
                        "as PNG or SVG.",
                        nameOf(file).toStdString());
    }
    // A picture takes only its title from the plan, and the recipe's own may not run.
    SEEDSCOPE_TRY(plan, Plan::prepare(Recipe(*recipe.generator).withSeed(recipe.seed), assets));
    return exportResult(plan, stored, file.toStdString(), {.layers = layers});
}

Result<void> exportRecipe(const Recipe& recipe, AssetCache& assets, const QString& file,
                          const LayerChoices& layers, const PicturePointer& stored) {
    if (stored) {
        return exportStored(recipe, *stored, assets, file, layers);
    }
    SEEDSCOPE_TRY(plan, Plan::prepare(recipe, assets, ChangedAssets::Warn));
    SEEDSCOPE_TRY(artifact, plan.run(recipe.seed, {.overlays = true}));
    return exportResult(plan, Picture(std::move(artifact)), file.toStdString(), {.layers = layers});
}

} // namespace

RecipeFiles::RecipeFiles(Document& document, AssetCache& assets, QWidget* window)
    : document_(document), assets_(assets), window_(window) {
    document.noteFile(document.file(), document.recipe());
}

RecipeFiles::~RecipeFiles() {
    exports_.waitForDone();
}

Result<void> RecipeFiles::open(const QString& source) {
    const std::string text = source.toStdString();
    if (isCaptureFile(source) && !isLink(text)) {
        emit handedOn({source});
        return {};
    }
    // First, since saving may change the very file that is to be opened.
    if (!mayLeave()) {
        return cancelled();
    }
    const Result<Recipe> recipe = openSource(text, folder().toStdString());
    if (!recipe) {
        emit failed(QString::fromStdString(recipe.error().message));
        return tl::unexpected(recipe.error());
    }
    if (isLink(text) || findGenerator(text)) {
        const Recipe next = document_.carriedOver(*recipe);
        document_.replace(
            {.recipe = next, .origin = next.heldAssets.empty() ? nullptr : document_.origin()},
            tr("Open Link"));
        emit announced(tr("Opened seed %1").arg(recipe->seed));
    } else {
        const QString file = QFileInfo(source).absoluteFilePath();
        document_.noteFile(file, *recipe);
        document_.replace({*recipe, file}, tr("Open Recipe"));
        noteRecent(file);
        emit announced(tr("Opened %1").arg(nameOf(file)));
    }
    return {};
}

QStringList RecipeFiles::askWhatToOpen() const {
    return QFileDialog::getOpenFileNames(
        window_, tr("Open"), folder(),
        tr("Recipes, captures and recordings (*.recipe *.seedcap *.jsonl);;All files (*)"));
}

bool RecipeFiles::save() {
    const QString file = document_.file();
    if (file.isEmpty()) {
        return askToSave();
    }
    const Result<Recipe> onDisk = loadRecipe(file.toStdString());
    const Recipe* lastSeen = document_.lastSeenIn(file);
    if (QFile::exists(file) && (!onDisk || lastSeen == nullptr || *onDisk != *lastSeen)) {
        const int answer =
            ask(window_, tr("Changed on Disk"),
                tr("Another program has changed %1 since it was opened. Write over that? "
                   "No saves under another name.")
                    .arg(nameOf(file)),
                QMessageBox::Yes | QMessageBox::No | QMessageBox::Cancel);
        if (answer != QMessageBox::Yes) {
            return answer == QMessageBox::No && askToSave();
        }
    }
    return saveTo(file);
}

bool RecipeFiles::askToSave() {
    const QString suggestion = document_.file().isEmpty()
                                   ? QString::fromStdString(document_.recipe().generator->name)
                                   : QFileInfo(document_.file()).completeBaseName();
    const QString file = askForName(tr("Save Recipe"), "recipe", suggestion);
    return !file.isEmpty() && saveTo(file);
}

bool RecipeFiles::saveTo(const QString& file) {
    if (isCaptureFile(file)) {
        emit failed(tr("%1 is the name of a capture, so nothing was saved. Give the recipe a name "
                       "that ends in .recipe.")
                        .arg(nameOf(file)));
        return false;
    }
    const Recipe recipe = withCurrentDigests();
    if (const Result<void> saved = saveRecipe(recipe, file.toStdString()); !saved) {
        emit failed(QString::fromStdString(saved.error().message));
        return false;
    }
    // As read back, since its paths may now be spelt another way.
    document_.markSaved(
        {loadRecipe(file.toStdString()).value_or(recipe), file, document_.origin()});
    noteRecent(file);
    emit announced((recipe.heldAssets.empty() ? tr("Saved %1")
                                              : tr("Saved %1, and the capture's files beside it"))
                       .arg(nameOf(file)));
    return true;
}

bool RecipeFiles::mayLeave() {
    if (!document_.isModified()) {
        // Work that has no file is not asked about, but can be found again.
        const Recipe& recipe = document_.recipe();
        if (document_.file().isEmpty() &&
            (!recipe.goals.empty() || (!document_.isAsCaptured() && !isPreset(recipe)))) {
            noteRecent(unsavedEntryOf(recipe), unsavedKey);
        }
        return true;
    }
    const int answer = ask(window_, tr("Unsaved Changes"),
                           tr("Save the changes to %1?").arg(nameOf(document_.file())),
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void RecipeFiles::askToExport(const QString& extension, const LayerChoices& layers,
                              const PicturePointer& stored) {
    const Recipe recipe = document_.recipe();
    const QString file = askForName(
        tr("Export %1").arg(extension.toUpper()), extension,
        QString::fromStdString(fmt::format("{}-{}", recipe.generator->name, recipe.seed)));
    if (file.isEmpty()) {
        return;
    }
    emit announced(tr("Exporting %1…").arg(nameOf(file)));
    exports_.start([this, recipe, file, layers, stored] {
        if (const Result<void> done = exportRecipe(recipe, assets_, file, layers, stored); done) {
            emit announced(tr("Exported %1").arg(nameOf(file)));
        } else {
            emit failed(QString::fromStdString(done.error().message));
        }
    });
}

void RecipeFiles::copyLink() {
    const QString link = QString::fromStdString(toLink(withCurrentDigests()));
    QGuiApplication::clipboard()->setText(link);
    emit announced((document_.recipe().heldAssets.empty()
                        ? tr("Copied %1")
                        : tr("Copied %1. It needs the capture's files, which a link cannot hold."))
                       .arg(link));
}

void RecipeFiles::pasteLink() {
    const QString text = QGuiApplication::clipboard()->text();
    if (const Result<Recipe> recipe = parseLink(text.toStdString()); recipe) {
        open(text);
    } else {
        emit failed(QString::fromStdString(recipe.error().message));
    }
}

QMenu* RecipeFiles::makeRecentMenu() {
    auto* menu = new QMenu(tr("Open Recent"), window_);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (const QString& file : recentFiles()) {
            menu->addAction(plainTitle(QString::fromStdString(withTilde(file.toStdString()))), this,
                            [this, file] { open(file); });
        }
        menu->addSeparator();
        for (const QString& entry : QSettings().value(unsavedKey).toStringList()) {
            const Result<Recipe> kept = parseRecipeJson(entry.toStdString(), "/");
            const QString link = kept ? QString::fromStdString(toLink(*kept)) : entry;
            const QString title =
                menu->fontMetrics().elidedText(link.mid(linkScheme.size()), Qt::ElideRight, 420);
            const QString kind = kept ? tr("Unsaved, with goals: %1") : tr("Unsaved: %1");
            menu->addAction(kind.arg(plainTitle(title)), this, [this, link, kept] {
                if (!kept) {
                    open(link);
                } else if (mayLeave()) {
                    document_.replace({document_.carriedOver(*kept)}, tr("Open Recipe"));
                }
            });
        }
        if (menu->isEmpty()) {
            menu->addAction(tr("No recipes yet"))->setEnabled(false);
        }
    });
    return menu;
}

/// What is saved or linked is what is on screen. A recipe that cannot run is kept as it is.
Recipe RecipeFiles::withCurrentDigests() const {
    const Result<Plan> plan = Plan::prepare(document_.recipe(), assets_, ChangedAssets::Warn);
    Recipe recipe = plan ? plan->recipe() : document_.recipe();
    for (const auto& [key, files] : recipe.heldAssets) {
        recipe.values[key] = document_.recipe().values.at(key); // a name, and no folder here
    }
    return recipe;
}

QString RecipeFiles::folder() const {
    const QString last = document_.file().isEmpty() ? recentFiles().value(0) : document_.file();
    return last.isEmpty() ? QDir::currentPath() : QFileInfo(last).absolutePath();
}

QString RecipeFiles::askForName(const QString& title, const QString& extension,
                                const QString& suggestion) const {
    return askForFileLike(window_, title, QDir(folder()).filePath(suggestion + '.' + extension),
                          extension);
}

} // namespace seedscope

#include "app/studio/design/edits.h"

#include "widgets/chrome/banner.h"
#include "widgets/params/param_panel.h"

#include <ranges>

namespace seedscope {

void showValues(ParamPanel& panel, const Recipe& recipe) {
    const auto held = std::views::keys(recipe.heldAssets);
    panel.setValues(recipe.values, {held.begin(), held.end()});
}

void editValues(Document& document, const QString& key, const Values& values, int gesture) {
    Recipe recipe = document.recipe();
    for (const auto& [changed, value] : values) {
        // Only those, since setting a capture's folder again would drop its files.
        const auto old = recipe.values.find(changed);
        if (old == recipe.values.end() || old->second != value) {
            recipe.set(changed, toText(value)); // the panel has checked it
        }
    }
    recipe.heldAssets.erase(key.toStdString()); // even for a folder of the same name
    document.edit(std::move(recipe), Document::tr("Change %1").arg(key), gesture);
}

bool choosePreset(Document& document, RecipeFiles& files, Banner& notice, const Recipe& preset,
                  const QString& title) {
    // A preset starts new work: the next Save must not write it over the open file.
    if (!files.mayLeave()) {
        return false;
    }
    const Generator& left = *document.recipe().generator;
    const bool hadUnsavedGoals = document.file().isEmpty() && !document.recipe().goals.empty();
    document.replace({document.carriedOver(preset)}, Document::tr("Choose %1").arg(title));
    if (hadUnsavedGoals && document.recipe().goals.empty()) {
        notice.say(Banner::Kind::Warning,
                   Document::tr("Your goals stay with the unsaved %1 recipe, which is under "
                                "File > Open Recent.")
                       .arg(QString::fromStdString(left.title)),
                   {Document::tr("Undo"), [&document] { document.history().undo(); }});
    }
    return true;
}

} // namespace seedscope

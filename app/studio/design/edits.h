#pragma once

#include "app/studio/design/recipe_files.h"

// What the parameter panel and the gallery do to the document, in any workspace that has them.
namespace seedscope {

class Banner;
class ParamPanel;

void showValues(ParamPanel& panel, const Recipe& recipe);

/// Takes what a panel reports after the user has changed `key`.
void editValues(Document& document, const QString& key, const Values& values, int gesture);

/// False if the user backs out. The banner tells of unsaved goals that could not come along.
bool choosePreset(Document& document, RecipeFiles& files, Banner& notice, const Recipe& preset,
                  const QString& title);

} // namespace seedscope

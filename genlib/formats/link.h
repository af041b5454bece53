#pragma once

#include "genlib/core/recipe.h"

namespace seedscope {

inline constexpr std::string_view linkScheme = "seedscope:";

/// `seedscope:rooms/1/42,max_rooms=30,room_set@9f2c41d07be35a68`: generator, revision, seed, the
/// changed values and the assets' digests. It has no character that a shell would act on.
/// Pass `Plan::recipe()`, which has the digests.
std::string toLink(const Recipe& recipe);

bool isLink(std::string_view text);

/// Reads no file: assets are loaded only when the recipe is prepared.
Result<Recipe> parseLink(std::string_view link);

} // namespace seedscope

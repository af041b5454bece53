#pragma once

#include "genlib/core/recipe.h"
#include "genlib/explore/expression.h"

namespace seedscope {

/// The index of the metric with that key in any letter case, or an error with the nearest name.
Result<std::size_t> findMetric(const Generator& generator, std::string_view key);

/// Reads `A..B`, `A..`, `..B` or one number. A share may be written `40%`.
Result<Range> parseTargetRange(std::string_view text);

/// Text that `parseTargetRange` reads back.
std::string toText(Range range);

/// Adds `METRIC=RANGE` to a goal.
Result<void> addTarget(Goal& goal, const Generator& generator, std::string_view metric,
                       std::string_view range);

/// The recipe's goal of that name in any letter case, or an error that lists the names.
Result<Goal> findGoal(const Recipe& recipe, std::string_view name);

/// Holds for the seeds that meet the goal, with one condition for each target.
Result<Expression> expressionOf(const Goal& goal, const Generator& generator);

} // namespace seedscope

#pragma once

#include "netdebug/capture/capture.h"

// A captured seed, put to work again.
namespace seedscope {

/// `openSource`, which also takes a .seedcap. Where a capture's assets were left out, their folder
/// is looked for around `nearby`, and then around the capture. `warnings` gets a line for each
/// value that this version cannot use.
Result<Recipe> openRecipe(std::string_view source, const std::filesystem::path& nearby = ".",
                          std::vector<std::string>* warnings = nullptr);

/// In the order of today's generator, with NaN for one that is new. Empty if the seed failed.
std::vector<double> metricsOf(const CapturedSeed& seed);

/// The bytes that a result takes before they are packed, or 0 if it is past a limit.
std::size_t storedSizeOf(const Artifact& result);

/// Whether the expectation held when the seed was captured. Nothing if there is none, or if it
/// cannot be asked any more.
std::optional<bool> metExpectation(const CapturedSeed& seed);

} // namespace seedscope

#pragma once

#include "genlib/core/generator.h"

namespace seedscope {

/// An experience that a recipe should give: by metric, the range that its seeds should fall in. An
/// open end is infinite.
using Goal = std::map<std::string, Range, std::less<>>;

/// All that decides a result: the unit of saving, undo and linking.
struct Recipe {
    /// The generator's defaults, at its current revision.
    explicit Recipe(const Generator& generator);
    Recipe(const Generator& generator, const Preset& preset);

    const Generator* generator;
    int revision;
    Seed seed = 1;
    Values values; ///< One for each declared parameter, and for extra ones that are changed.
    /// By parameter, the digest that its asset had when the recipe was saved or linked.
    std::map<std::string, std::string, std::less<>> assetDigests;
    /// By parameter, files that stand in for the folder that it names, such as a capture's.
    std::map<std::string, AssetFilesPointer, std::less<>> heldAssets;
    std::map<std::string, Goal, std::less<>> goals; ///< By name. They change no result.

    /// Null if that parameter's files are read from where it says.
    [[nodiscard]] AssetFilesPointer held(std::string_view key) const;

    /// The generator's, and the extra ones that it has a value for.
    [[nodiscard]] std::vector<Param> params() const;

    /// Sets a value from text as a user typed it. Naming another asset forgets the old one.
    Result<void> set(std::string_view key, std::string_view text);

    /// Sets the value of `KEY=VALUE`.
    Result<void> assign(std::string_view assignment);

    /// Records what the asset of parameter `key` is expected to be.
    Result<void> setAssetDigest(std::string_view key, std::string_view digest);

    Result<void> setRevision(std::string_view text);

    [[nodiscard]] Recipe withSeed(Seed other) const {
        Recipe copy = *this;
        copy.seed = other;
        return copy;
    }

    [[nodiscard]] bool isDefault(const Param& param) const;

    friend bool operator==(const Recipe&, const Recipe&) = default;
};

} // namespace seedscope

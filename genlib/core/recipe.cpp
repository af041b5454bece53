#include "genlib/core/recipe.h"

#include "genlib/core/text.h"

namespace seedscope {

Result<Param> Generator::param(std::string_view key) const {
    const Result<const Param*> declared = findNamed(params, &Param::key, key, "parameter");
    if (declared) {
        return **declared;
    }
    std::optional<Param> extra =
        extraParam != nullptr ? extraParam(lowered(trimmed(key))) : std::nullopt;
    return extra ? Result<Param>(std::move(*extra)) : tl::unexpected(declared.error());
}

Recipe::Recipe(const Generator& generator) : generator(&generator), revision(generator.revision) {
    for (const Param& param : generator.params) {
        values[param.key] = param.initial();
    }
}

Recipe::Recipe(const Generator& generator, const Preset& preset) : Recipe(generator) {
    for (const auto& [key, value] : preset.values) {
        values[key] = value;
    }
}

std::vector<Param> Recipe::params() const {
    std::vector<Param> all = generator->params;
    for (const auto& [key, value] : values) {
        if (std::ranges::count(all, key, &Param::key) == 0) {
            generator->param(key).map([&](const Param& extra) { all.push_back(extra); });
        }
    }
    return all;
}

AssetFilesPointer Recipe::held(std::string_view key) const {
    const auto files = heldAssets.find(key);
    return files == heldAssets.end() ? nullptr : files->second;
}

Result<void> Recipe::set(std::string_view key, std::string_view text) {
    SEEDSCOPE_TRY(param, generator->param(key));
    SEEDSCOPE_TRY(value, param.parse(text));
    if (std::exchange(values[param.key], value) != value) {
        assetDigests.erase(param.key);
        heldAssets.erase(param.key);
    }
    if (isDefault(param) && std::ranges::count(generator->params, param.key, &Param::key) == 0) {
        values.erase(param.key);
    }
    return {};
}

Result<void> Recipe::assign(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
        const Param& example = generator->params.front();
        return badInput("{} sets nothing: write KEY=VALUE, such as {}={}.", inQuotes(assignment),
                        example.key, toText(example.initial()));
    }
    return set(assignment.substr(0, equals), assignment.substr(equals + 1));
}

Result<void> Recipe::setAssetDigest(std::string_view key, std::string_view digest) {
    SEEDSCOPE_TRY(param, generator->param(key));
    if (!std::holds_alternative<AssetParam>(param.type)) {
        return badInput("{} names no files, so it cannot have a digest.", param.key);
    }
    std::string digits = lowered(trimmed(digest));
    if (digits.size() != 16 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
        return badInput("the digest of {} should be 16 hex digits, not {}. Was it cut short?",
                        param.key, inQuotes(digest));
    }
    assetDigests[param.key] = std::move(digits);
    return {};
}

Result<void> Recipe::setRevision(std::string_view text) {
    const std::optional<int> number = parseNumber<int>(trimmed(text));
    if (!number || *number < 1) {
        return badInput("the revision cannot be {}: use a whole number, such as {}.",
                        inQuotes(text), generator->revision);
    }
    revision = *number;
    return {};
}

bool Recipe::isDefault(const Param& param) const {
    return values.at(param.key) == param.initial();
}

} // namespace seedscope

#include "genlib/core/recipe.h"

#include "genlib/core/text.h"

namespace seedscope {

Recipe::Recipe(const Generator& generator) : generator(&generator), revision(generator.revision) {
    for (const Param& param : generator.params) {
        values[param.key] = param.initial();
    }
}

Recipe::Recipe(const Generator& generator, const Preset& preset) : Recipe(generator) {
    for (const auto& [key, value] : preset.values) {
        values.at(key) = value;
    }
}

Result<void> Recipe::set(std::string_view key, std::string_view text) {
    SEEDSCOPE_TRY(param, findParam(generator->params, key));
    SEEDSCOPE_TRY(value, param->parse(text));
    if (std::exchange(values.at(param->key), value) != value) {
        assetDigests.erase(param->key);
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
    SEEDSCOPE_TRY(param, findParam(generator->params, key));
    if (!std::holds_alternative<AssetParam>(param->type)) {
        return badInput("{} names no files, so it cannot have a digest.", param->key);
    }
    std::string digits = lowered(trimmed(digest));
    if (digits.size() != 16 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
        return badInput("the digest of {} should be 16 hex digits, not {}. Was it cut short?",
                        param->key, inQuotes(digest));
    }
    assetDigests[param->key] = std::move(digits);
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

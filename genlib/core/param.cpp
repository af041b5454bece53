#include "genlib/core/param.h"

#include "genlib/core/assets.h"
#include "genlib/core/files.h"
#include "genlib/core/overloaded.h"
#include "genlib/core/text.h"

#include <algorithm>
#include <cmath>

namespace seedscope {
namespace {

bool holds(Range range, double number) {
    return number >= range.least && number <= range.most;
}

std::optional<double> readNumber(const Param& param, std::string_view text) {
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    if (param.unit == shareUnit && text.ends_with('%')) {
        text.remove_suffix(1);
        // Dividing by 100 would turn 33.3% into 0.33299999999999996.
        return parseNumber<double>(fmt::format("{}e-2", trimmed(text)));
    }
    return parseNumber<double>(text);
}

std::optional<Value> read(const Param& param, const IntegerParam& type, std::string_view text) {
    const std::optional<double> number = readNumber(param, text);
    if (!number || !holds(type.range, *number) || *number != std::floor(*number)) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(*number);
}

std::optional<Value> read(const Param& param, const RealParam& type, std::string_view text) {
    const std::optional<double> number = readNumber(param, text);
    if (!number || !holds(type.range, *number)) {
        return std::nullopt;
    }
    return *number + 0.0; // turns -0 into 0
}

std::optional<Value> read(const Param&, const ChoiceParam& type, std::string_view text) {
    const auto choice = std::ranges::find(type.choices, lowered(text));
    return choice == type.choices.end() ? std::nullopt : std::optional<Value>(*choice);
}

std::optional<Value> read(const Param& param, const RateParam&, std::string_view text) {
    if (!text.ends_with('%')) {
        return read(param, IntegerParam{.range = {0, Rate::mostExact}}, text);
    }
    const std::optional<Value> percent =
        read(param, RealParam{.range = {0, 100}}, trimmed(text.substr(0, text.size() - 1)));
    return percent ? std::optional<Value>(toText(*percent) + '%') : std::nullopt;
}

std::optional<Value> read(const Param&, const TextParam& type, std::string_view text) {
    return type.tidy(text);
}

std::optional<Value> read(const Param&, const AssetParam& type, std::string_view text) {
    if (isBundled(text)) {
        const std::vector<std::string> names = bundledAssets(*type.type);
        const auto name = std::ranges::find(names, lowered(text));
        return name == names.end() ? std::nullopt : std::optional<Value>(*name);
    }
    if (text.empty() || std::ranges::any_of(text, [](unsigned char c) { return c < ' '; })) {
        return std::nullopt;
    }
    return absolutePath(text).string();
}

} // namespace

Value Param::initial() const {
    return std::visit([](const auto& declared) { return Value(declared.initial); }, type);
}

std::string Param::allowed() const {
    return std::visit(
        Overloaded{[](const IntegerParam& whole) {
                       return fmt::format("a whole number from {} to {}", whole.range.least,
                                          whole.range.most);
                   },
                   [this](const RealParam& real) {
                       const auto [least, most] = real.range;
                       return unit == shareUnit
                                  ? fmt::format("a share from {} to {} ({:g}% to {:g}%)", least,
                                                most, least * 100, most * 100)
                                  : fmt::format("a number from {} to {}", least, most);
                   },
                   [](const ChoiceParam& choice) { return listed(choice.choices); },
                   [](const RateParam&) {
                       return std::string("a count such as 5, or a share of the nodes such as 80%");
                   },
                   [](const TextParam& text) { return text.allowed; },
                   [](const AssetParam& asset) {
                       return fmt::format("a folder, {}", listed(bundledAssets(*asset.type)));
                   }},
        type);
}

Result<Value> Param::parse(std::string_view text) const {
    text = trimmed(text);
    const auto readAs = [&](const auto& declared) { return read(*this, declared, text); };
    if (std::optional<Value> value = std::visit(readAs, type)) {
        return std::move(*value);
    }
    const bool decimalComma =
        std::holds_alternative<RealParam>(type) && text.find(',') != std::string_view::npos;
    return badInput("{} cannot be {}: use {}{}.", key, inQuotes(text), allowed(),
                    decimalComma ? ", with a point for decimals" : "");
}

bool Param::applies(const Values& values) const {
    const auto value = appliesWhen ? values.find(appliesWhen->key) : values.end();
    return value == values.end() ||
           std::ranges::count(appliesWhen->values, toText(value->second)) > 0;
}

std::string toText(const Value& value) {
    return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

Rate::Rate(const Value& value) : exact(std::holds_alternative<std::int64_t>(value)) {
    const std::string text = toText(value);
    amount = parseNumber<double>(text.substr(0, text.find('%'))).value_or(0);
}

} // namespace seedscope

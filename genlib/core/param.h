#pragma once

#include "genlib/core/result.h"

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace seedscope {

struct AssetType;

using Value = std::variant<std::int64_t, double, std::string>;
using Values = std::map<std::string, Value, std::less<>>;

/// The unit of a number from 0 to 1, which users may also write as a percentage.
inline constexpr const char* shareUnit = "share";

struct Range {
    double least = 0;
    double most = 0;

    friend bool operator==(const Range&, const Range&) = default;
};

struct IntegerParam {
    std::int64_t initial = 0;
    Range range;
    std::optional<Range> usual; ///< What a slider spans, where `range` is too wide to drag.
};

struct RealParam {
    double initial = 0;
    Range range;
    std::optional<Range> usual;
    int decimals = 2; ///< Of a slider's step. Typed values keep all their digits.
};

struct ChoiceParam {
    std::string initial;
    std::vector<std::string> choices;
};

/// How many of some places to use: a whole number, or a percentage held as text, such as "80%".
struct RateParam {
    std::string initial;
};

/// Text with a small grammar of its own.
struct TextParam {
    std::string initial;
    std::string allowed;
    /// Its one spelling, or nothing if it does not follow the grammar.
    std::optional<std::string> (*tidy)(std::string_view) = nullptr;
};

/// A folder of the user's, or `bundled:NAME`.
struct AssetParam {
    std::string initial;
    const AssetType* type = nullptr;
};

/// Holds while the choice `key` has one of these values.
struct Condition {
    std::string key;
    std::vector<std::string> values;
};

/// The one declaration that the panel, `--set`, validation, links and the docs all walk.
struct Param {
    std::string key;
    std::string label;
    std::string group;
    std::variant<IntegerParam, RealParam, ChoiceParam, RateParam, TextParam, AssetParam> type;
    std::string unit;
    std::string help;
    std::optional<Condition> appliesWhen;
    /// The key of a parameter that this one may not exceed. A panel pushes the other along.
    std::string notAbove;

    [[nodiscard]] Value initial() const;

    /// What would work, such as "a whole number from 1 to 12".
    [[nodiscard]] std::string allowed() const;

    /// Reads and checks a value as a user typed it.
    [[nodiscard]] Result<Value> parse(std::string_view text) const;

    /// Whether it has any effect, given the values of the others.
    [[nodiscard]] bool applies(const Values& values) const;
};

/// The value of a `RateParam`.
struct Rate {
    static constexpr int mostExact = 1000000;

    explicit Rate(const Value& value);

    bool exact = false;
    double amount = 0; ///< A count, or a percentage.
};

/// Text that `Param::parse` reads back to the same value.
std::string toText(const Value& value);

} // namespace seedscope

#include "app/cli/commands.h"

#include "genlib/core/overloaded.h"
#include "genlib/generators/registry.h"

#include <nlohmann/json.hpp>

namespace seedscope::cli {
namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(const Value& value) {
    return std::visit([](const auto& held) { return Json(held); }, value);
}

Json jsonOf(const Param& param) {
    Json json = {{"key", param.key}, {"label", param.label}, {"group", param.group}};
    json.update(std::visit(Overloaded{[](const IntegerParam& whole) -> Json {
                                          return {{"type", "integer"},
                                                  {"min", std::llround(whole.range.least)},
                                                  {"max", std::llround(whole.range.most)}};
                                      },
                                      [](const RealParam& real) -> Json {
                                          return {{"type", "number"},
                                                  {"min", real.range.least},
                                                  {"max", real.range.most}};
                                      },
                                      [](const ChoiceParam& choice) -> Json {
                                          return {{"type", "choice"}, {"choices", choice.choices}};
                                      },
                                      [](const RateParam&) -> Json { return {{"type", "rate"}}; },
                                      [](const TextParam& text) -> Json {
                                          return {{"type", "text"}, {"allowed", text.allowed}};
                                      },
                                      [](const AssetParam& asset) -> Json {
                                          return {{"type", "folder"},
                                                  {"bundled", bundledAssets(*asset.type)}};
                                      }},
                           param.type));
    json.update({{"default", jsonOf(param.initial())}, {"unit", param.unit}, {"help", param.help}});
    return json;
}

Json outlineOf(const Generator& generator) {
    return {{"name", generator.name},
            {"title", generator.title},
            {"revision", generator.revision},
            {"summary", generator.summary}};
}

Json jsonOf(const Generator& generator) {
    Json json = outlineOf(generator);
    for (const Param& param : generator.params) {
        json["params"].push_back(jsonOf(param));
    }
    for (const auto& [key, label, unit, help, whole] : generator.metrics) {
        json["metrics"].push_back(
            {{"key", key}, {"label", label}, {"unit", unit}, {"help", help}, {"whole", whole}});
    }
    for (const Preset& preset : generator.presets) {
        Json values = Json::object();
        for (const auto& [key, value] : preset.values) {
            values[key] = jsonOf(value);
        }
        json["presets"].push_back({{"name", preset.name}, {"params", values}});
    }
    return json;
}

void print(const Generator& generator) {
    fmt::print("{} (revision {})\n{}\n\nParameters, for --set KEY=VALUE\n", generator.name,
               generator.revision, generator.summary);
    for (const Param& param : generator.params) {
        const bool hasUnit = !param.unit.empty() && param.unit != shareUnit;
        fmt::print("  {:<17}{}{}; {}\n  {:<17}{}\n", param.key, toText(param.initial()),
                   hasUnit ? " " + param.unit : "", param.allowed(), "", param.help);
    }
    fmt::print("\nMetrics\n");
    for (const Metric& metric : generator.metrics) {
        fmt::print("  {:<18}{}. {}\n", metric.key, metric.label, metric.help);
    }
    fmt::print("\nPresets, for --preset NAME\n");
    for (const Preset& preset : generator.presets) {
        std::string changes;
        for (const auto& [key, value] : preset.values) {
            changes += fmt::format(" {}={}", key, toText(value));
        }
        fmt::print("  {:<16}{}\n", preset.name, changes.empty() ? " the defaults" : changes);
    }
}

} // namespace

Result<Outcome> list(bool json) {
    Json outlines;
    for (const Generator& generator : generators()) {
        outlines.push_back(outlineOf(generator));
        if (!json) {
            fmt::print("{:<10}{}\n", generator.name, generator.summary);
        }
    }
    if (json) {
        fmt::print("{}\n", Json{{"generators", outlines}}.dump(2));
    }
    return Outcome::Fine;
}

Result<Outcome> describe(const std::string& name, bool json) {
    SEEDSCOPE_TRY(generator, findGenerator(name));
    if (json) {
        fmt::print("{}\n", jsonOf(*generator).dump(2));
    } else {
        print(*generator);
    }
    return Outcome::Fine;
}

} // namespace seedscope::cli

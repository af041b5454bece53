#include "netdebug/replay/folder.h"

#include "genlib/formats/json.h"

#include <nlohmann/json.hpp>

#include <array>

namespace seedscope {
namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(const std::vector<ChangedValue>& values) {
    Json json = Json::array();
    for (const auto& [key, before, after] : values) {
        json.push_back({{"key", key}, {"before", before}, {"after", after}});
    }
    return json;
}

Json jsonOf(const LayerDifference& layer) {
    constexpr std::array fates = {"changed", "added", "gone"};
    Json json = {{"name", layer.name},
                 {"kind", layer.kind},
                 {"fate", fates[static_cast<std::size_t>(layer.fate)]},
                 {"count", layer.count},
                 {"first", Json::array()}};
    for (const auto& [place, before, after] : layer.first) {
        json["first"].push_back({{"place", place}, {"before", before}, {"after", after}});
    }
    if (!layer.box.empty()) {
        json["box"] = {{"x", layer.box.least.x},
                       {"y", layer.box.least.y},
                       {"width", layer.box.size().x},
                       {"height", layer.box.size().y}};
    }
    return json;
}

Json jsonOf(const ReplayedSeed::Run& run, const ReplayedSeed& seed) {
    Json json = Json::object();
    json[run.failure.empty() ? "digest" : "failure"] = run.digest + run.failure;
    if (!seed.expectation.empty()) {
        json["expectation_holds"] = run.expectationHolds;
    }
    return json;
}

void add(Json& json, const ReplayedSeed& seed) {
    json["generator"] = seed.generator;
    json["seed"] = std::to_string(seed.seed);
    json["expectation"] = seed.expectation;
    json["before"] = jsonOf(seed.before, seed);
    json["after"] = jsonOf(seed.after, seed);
    if (seed.recipe.revision) {
        json["revision"] = {{"before", seed.recipe.revision->first},
                            {"after", seed.recipe.revision->second}};
    }
    json["values"] = jsonOf(seed.recipe.values);
    json["assets"] = Json::array();
    for (const ChangedAsset& asset : seed.recipe.assets) {
        json["assets"].push_back({{"key", asset.key},
                                  {"added", asset.added},
                                  {"gone", asset.gone},
                                  {"changed", asset.changed}});
    }
    json["metrics"] = jsonOf(seed.metrics);
    json["layers"] = Json::array();
    for (const LayerDifference& layer : seed.layers) {
        json["layers"].push_back(jsonOf(layer));
    }
}

Json jsonOf(const Replayed& replayed) {
    Json json = {{"file", replayed.file.string()},
                 {"status", nameOf(replayed.status)},
                 {"summary", summaryOf(replayed)},
                 {"note", replayed.note}};
    if (replayed.seed) {
        add(json, *replayed.seed);
    }
    if (replayed.findings) {
        Json& findings = json["findings"] = Json::array();
        for (const auto& [fate, cause, peer, summary] : *replayed.findings) {
            findings.push_back(
                {{"fate", nameOf(fate)}, {"cause", cause}, {"peer", peer}, {"summary", summary}});
        }
    }
    if (!replayed.picture.empty()) {
        json["picture"] = replayed.picture.string();
    }
    return json;
}

} // namespace

std::string printable(std::string_view text) {
    std::string valid = Json::parse(jsonString(text));
    std::ranges::replace_if(valid, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
    // A terminal obeys U+0080 to U+009F too, and XML forbids U+FFFE and U+FFFF.
    for (std::size_t i = 0; i < valid.size(); ++i) {
        const std::string_view rest = std::string_view(valid).substr(i);
        if (rest.starts_with('\xc2') && static_cast<unsigned char>(rest[1]) < 0xa0) {
            valid.replace(i, 2, " ");
        } else if (rest.starts_with("\xef\xbf\xbe") || rest.starts_with("\xef\xbf\xbf")) {
            valid[i + 2] = '\xbd';
        }
    }
    return valid;
}

std::string toJson(std::span<const Replayed> all, std::string_view error) {
    Json json = {{"captures", Json::array()}, {"counts", Json::object()}};
    for (const Replayed& replayed : all) {
        json["captures"].push_back(jsonOf(replayed));
    }
    for (const auto& [status, count] : tallyOf(all)) {
        json["counts"][std::string(nameOf(status))] = count;
    }
    if (!error.empty()) {
        json["error"] = error;
    }
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace seedscope

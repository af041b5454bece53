// What goes into a capture, and what stays on this machine.
#include "genlib/core/text.h"
#include "genlib/explore/expression.h"
#include "genlib/formats/held_assets.h"
#include "genlib/formats/privacy.h"
#include "netdebug/capture/capture.h"

#include <fmt/chrono.h>

namespace seedscope {
namespace {

void clean(std::string& text) {
    text = withoutSecrets(text);
}

void clean(CapturedSeed& seed) {
    Recipe& recipe = seed.recipe;
    for (const Param& param : recipe.params()) {
        const std::string folder = toText(recipe.values.at(param.key));
        if (std::holds_alternative<AssetParam>(param.type) && !isBundled(folder)) {
            const std::string end = shortEnd(folder);
            recipe.values[param.key] = end;
            // In running text, nothing else could tell where a path with blanks ends.
            for (std::size_t at = 0; end.size() < folder.size() &&
                                     (at = seed.failure.find(folder, at)) != std::string::npos;) {
                seed.failure.replace(at, folder.size(), end);
            }
        }
    }
    for (auto& [key, files] : recipe.heldAssets) {
        if (AssetFilesPointer cleaned = portable(*files); *cleaned != *files) {
            files = std::move(cleaned);
        }
    }
    for (auto& [name, goal] : std::exchange(recipe.goals, {})) {
        recipe.goals[withoutSecrets(name)] = std::move(goal);
    }
    clean(seed.failure);
}

} // namespace

Result<CapturedSeed> captureSeed(const Plan& plan, std::string_view expectation) {
    CapturedSeed seed{.recipe = plan.recipe(), .expectation = std::string(trimmed(expectation))};
    const Generator& generator = *seed.recipe.generator;
    if (!seed.expectation.empty()) {
        SEEDSCOPE_CHECK(Expression::parse(seed.expectation, generator));
    }
    for (const auto& [key, asset] : plan.inputs().assets) {
        if (!isBundled(plan.inputs().text(key))) {
            seed.recipe.heldAssets[key] = asset->source;
        }
    }
    if (Result<Artifact> made = plan.run(seed.recipe.seed, {.overlays = true})) {
        seed.digest = digestOf(*made);
        for (std::size_t i = 0; i < made->metrics.size(); ++i) {
            seed.metrics.emplace_back(generator.metrics[i].key, made->metrics[i]);
        }
        seed.result = std::make_shared<const Artifact>(std::move(*made));
    } else {
        seed.failure = made.error().message;
        const std::shared_ptr<const Artifact>& partial = made.error().partial;
        if (partial && std::min(partial->bounds.width, partial->bounds.height) >= 1) {
            seed.result = partial;
        }
    }
    clean(seed);
    return seed;
}

CapturedSeed withoutAssets(CapturedSeed seed) {
    std::erase_if(seed.recipe.heldAssets, [&](const auto& held) {
        return !isBundled(toText(seed.recipe.values.at(held.first)));
    });
    return seed;
}

Capture shareable(Capture capture) {
    if (capture.version.empty()) {
        capture.version = SEEDSCOPE_VERSION;
    }
    if (capture.created.empty()) {
        capture.created = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
    }
    clean(capture.note);
    if (capture.seed) {
        clean(*capture.seed);
    }
    if (capture.incident) {
        clean(capture.incident->trigger);
        for (CapturedPeer& peer : capture.incident->peers) {
            clean(peer.build);
        }
        for (auto* findings : {&capture.incident->findings, &capture.incident->ownFindings}) {
            for (CapturedFinding& finding : *findings) {
                clean(finding.summary);
            }
        }
    }
    for (const auto& [name, value] : std::exchange(capture.view.settings, {})) {
        if (lowered(name).find("token") == std::string::npos) {
            capture.view.settings[withoutSecrets(name)] = withoutSecrets(value);
        }
    }
    capture.screenshot = withoutMetadata(capture.screenshot);
    return capture;
}

} // namespace seedscope

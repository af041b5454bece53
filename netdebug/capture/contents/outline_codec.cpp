#include "genlib/core/text.h"
#include "genlib/formats/privacy.h"
#include "genlib/generators/registry.h"
#include "netdebug/capture/contents/codecs.h"

namespace seedscope::capture {
namespace {

/// A recipe in words, which mean the same to any version.
struct StoredRecipe {
    std::string generator;
    int revision = 1;
    Seed seed = 0;
    std::map<std::string, std::string> values;
    decltype(Recipe::assetDigests) assetDigests;
    decltype(Recipe::goals) goals;
};

StoredRecipe stored(const CapturedSeed& seed) {
    const Recipe& recipe = seed.recipe;
    StoredRecipe words{recipe.generator->name, recipe.revision, recipe.seed, {},
                       recipe.assetDigests,    recipe.goals};
    for (const auto& [key, value] : recipe.values) {
        words.values[key] = toText(value);
    }
    for (const std::string& assignment : seed.setAside) {
        const std::size_t equals = assignment.find('=');
        words.values[assignment.substr(0, equals)] = assignment.substr(equals + 1);
    }
    return words;
}

bool restoreValue(Recipe& recipe, const std::string& key, const std::string& text) {
    const Result<Param> param = recipe.generator->param(key);
    const bool isSet = recipe.set(key, text).has_value();
    if (!param || !std::holds_alternative<AssetParam>(param->type) || (isSet && isBundled(text))) {
        return isSet;
    }
    // A folder stays the end of a path. A set that is no longer bundled becomes a folder.
    recipe.values[param->key] = shortEnd(text.substr(isBundled(text) ? bundledPrefix.size() : 0));
    return true;
}

CapturedSeed restored(const StoredRecipe& words) {
    const Result<const Generator*> generator = findGenerator(words.generator);
    if (!generator) {
        throw Trouble(fmt::format("it is from a newer Seedscope: this one has no generator {}",
                                  inQuotes(words.generator)));
    }
    CapturedSeed seed{Recipe(**generator)};
    Recipe& recipe = seed.recipe;
    recipe.revision = words.revision;
    recipe.seed = words.seed;
    for (const auto& [key, text] : words.values) {
        if (!restoreValue(recipe, key, text)) {
            seed.setAside.push_back(fmt::format("{}={}", key, text));
        }
    }
    for (const auto& [key, digest] : words.assetDigests) {
        std::ignore = recipe.setAssetDigest(key, digest); // Its parameter may have been set aside.
    }
    for (const auto& [name, targets] : words.goals) {
        Goal goal = targets;
        std::erase_if(goal, [&](const auto& target) {
            return std::ranges::count(recipe.generator->metrics, target.first, &Metric::key) == 0;
        });
        if (!goal.empty() || targets.empty()) {
            recipe.goals[name] = std::move(goal);
        }
    }
    return seed;
}

void codeTime(Coder& coder, double& time) {
    coder(time);
    coder.check(std::isfinite(time), "a time");
}

} // namespace

// These are found by the namespace of `Coder`, which an unnamed one within it would not be.

static void code(Coder& coder, Range& range) {
    coder(range.least, range.most);
    coder.check(range.least <= range.most, "a goal");
}

static void code(Coder& coder, std::optional<CapturedSeed>& seed) {
    bool present = seed.has_value();
    coder(present);
    if (!present) {
        return;
    }
    StoredRecipe words = coder.reading() ? StoredRecipe{} : stored(*seed);
    coder(words.generator);
    coder.between(words.revision, 1, std::numeric_limits<int>::max(), "the revision");
    coder(words.seed, words.values, words.assetDigests, words.goals);
    if (coder.reading()) {
        seed = restored(words);
    }
    coder(seed->digest, seed->failure, seed->metrics, seed->expectation);
}

static void code(Coder& coder, Incident& incident) {
    codeTime(coder, incident.from);
    codeTime(coder, incident.to);
    coder(incident.trigger);
    coder.list(incident.peers,
               [&](CapturedPeer& peer) { coder(peer.name, peer.role, peer.build); });
    for (auto* findings : {&incident.findings, &incident.ownFindings}) {
        coder.list(*findings, [&](CapturedFinding& finding) {
            coder(finding.cause, finding.peer, finding.entities, finding.summary);
            codeTime(coder, finding.from);
            codeTime(coder, finding.to);
        });
    }
}

void code(Coder& coder, Capture& capture) {
    CapturedView& view = capture.view;
    coder(capture.version, capture.created, capture.note, capture.seed, capture.incident);
    coder(view.workspace, view.shown, view.pin, view.time, view.settings);
    coder.check(std::isfinite(view.time.value_or(0)), "a time");
}

} // namespace seedscope::capture

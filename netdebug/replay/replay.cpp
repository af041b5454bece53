#include "netdebug/replay/replay.h"

#include "genlib/core/files.h"
#include "genlib/core/text.h"
#include "genlib/explore/expression.h"
#include "genlib/formats/held_assets.h"
#include "genlib/formats/privacy.h"
#include "genlib/formats/source.h"
#include "netdebug/capture/open_trace.h"
#include "netdebug/capture/seed_source.h"
#include "netdebug/diagnosis/report.h"

#include <chrono>

namespace seedscope {
namespace {

namespace fs = std::filesystem;

void compareFiles(const AssetFiles& captured, const AssetFiles& today, ChangedAsset& asset) {
    // A capture's files have lost what was private in them, which is no change.
    const AssetFilesPointer before = portable(captured);
    const AssetFilesPointer after = portable(today);
    for (const auto& [name, bytes] : before->bytes) {
        const auto twin = after->bytes.find(name);
        if (twin == after->bytes.end()) {
            asset.gone.push_back(name);
        } else if (twin->second != bytes) {
            asset.changed.push_back(name);
        }
    }
    for (const auto& [name, bytes] : after->bytes) {
        if (!before->bytes.contains(name)) {
            asset.added.push_back(name);
        }
    }
}

std::string valueText(const Recipe& recipe, const Param& param) {
    const auto value = recipe.values.find(param.key);
    return toText(value == recipe.values.end() ? param.initial() : value->second);
}

/// With all their digits only where it takes those to tell them apart.
ChangedValue changeOf(const Metric& metric, double before, double after) {
    const ChangedValue brief = {metric.key, fmt::format("{:.8g}", before),
                                fmt::format("{:.8g}", after)};
    return brief.before != brief.after ? brief
                                       : ChangedValue{metric.key, toText(before), toText(after)};
}

ReplayedSeed::Run runOf(Result<Artifact> made, const Artifact* before) {
    ReplayedSeed::Run run;
    std::shared_ptr<Artifact> result;
    if (made) {
        run.digest = digestOf(*made);
        result = std::make_shared<Artifact>(std::move(*made));
    } else {
        run.failure = withoutSecrets(made.error().message);
        result = made.error().partial ? std::make_shared<Artifact>(*made.error().partial) : nullptr;
    }
    // An edit that moves the entrance within its room has not moved the whole map.
    if (result && before != nullptr && result->bounds == before->bounds) {
        result->anchor = before->anchor;
    }
    run.result = std::move(result);
    return run;
}

Result<ReplayedSeed> replaySeed(const CapturedSeed& captured, const Plan& plan) {
    const Generator& generator = *captured.recipe.generator;
    const Seed number = captured.recipe.seed;
    ReplayedSeed seed{.generator = generator.name,
                      .seed = number,
                      .recipe = recipeChanges(captured.recipe, plan),
                      .before = {captured.digest, captured.failure, true, captured.result},
                      .expectation = captured.expectation};
    for (const std::string& assignment : captured.setAside) {
        const std::size_t equals = assignment.find('=');
        seed.recipe.values.push_back({assignment.substr(0, equals), assignment.substr(equals + 1),
                                      "not accepted by this version"});
    }
    Result<Artifact> made = plan.run(number);
    const std::vector<double> before = metricsOf(captured);
    const std::vector<double> after = made ? made->metrics : std::vector<double>();
    seed.after = runOf(std::move(made), captured.result.get());

    for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
        if (!std::isnan(before[i]) && before[i] != after[i]) {
            seed.metrics.push_back(changeOf(generator.metrics[i], before[i], after[i]));
        }
    }
    const bool sameDigest = !seed.after.digest.empty() && seed.after.digest == captured.digest;
    if (!sameDigest && seed.before.result && seed.after.result) {
        seed.layers = layerDifferences(*seed.before.result, *seed.after.result);
    }

    if (seed.expectation.empty() && !captured.failure.empty()) {
        seed.expectation = "!failed";
    }
    if (!seed.expectation.empty()) {
        SEEDSCOPE_TRY(expected,
                      within("its expectation", Expression::parse(seed.expectation, generator)));
        seed.before.expectationHolds = expected.holds({number, before});
        seed.after.expectationHolds = expected.holds({number, after});
        for (const std::size_t metric : expected.metrics()) {
            if (!after.empty()) {
                seed.measured.emplace_back(generator.metrics[metric].key, after[metric]);
            }
        }
    }
    return seed;
}

Result<std::vector<ReplayedFinding>> replayStreams(const fs::path& file, const Incident& incident) {
    SEEDSCOPE_TRY(trace, openTrace({&file, 1}));
    const Report report = diagnose(*trace);
    if (trace->damage()) {
        return tl::unexpected(*trace->damage());
    }
    using enum ReplayedFinding::Fate;
    std::vector<CapturedFinding> today;
    today.reserve(report.findings.size());
    for (const Finding& found : report.findings) {
        today.push_back(
            {.cause = infoOf(found.cause).name, .peer = found.peerName, .summary = found.summary});
    }
    const auto isAmong = [](const CapturedFinding& one, std::span<const CapturedFinding> others) {
        return std::ranges::any_of(others, [&one](const CapturedFinding& other) {
            return one.cause == other.cause && one.peer == other.peer;
        });
    };
    std::vector<ReplayedFinding> findings;
    const auto add = [&findings](ReplayedFinding::Fate fate, const CapturedFinding& finding) {
        findings.push_back({fate, finding.cause, finding.peer, finding.summary});
    };
    for (const CapturedFinding& own : incident.ownFindings) {
        add(isAmong(own, today) ? Reproduced : Gone, own);
    }
    for (const CapturedFinding& found : today) {
        if (!isAmong(found, incident.ownFindings)) {
            add(New, found);
        }
    }
    for (const CapturedFinding& stored : incident.findings) {
        if (!isAmong(stored, incident.ownFindings)) {
            add(CutShort, stored);
        }
    }
    return findings;
}

ReplayStatus skipped(Replayed& replayed, std::string reason) {
    replayed.reason = std::move(reason);
    return ReplayStatus::Skipped;
}

Result<ReplayStatus> replayAsCaptured(const Capture& capture, Replayed& replayed) {
    const std::string place = replayed.file.string();
    if (capture.seed) {
        SEEDSCOPE_TRY(plan, within(place, planOfCapture(*capture.seed, replayed.file)));
        SEEDSCOPE_TRY(seed, within(place, replaySeed(*capture.seed, plan)));
        replayed.seed = std::move(seed);
    }
    if (capture.incident) {
        SEEDSCOPE_TRY(streams, hasStreams(replayed.file));
        if (streams) {
            SEEDSCOPE_TRY(findings, replayStreams(replayed.file, *capture.incident));
            replayed.findings = std::move(findings);
        }
    }
    if (!replayed.seed && !replayed.findings) {
        return skipped(replayed, "it is a plain recording: use seedscope diagnose, or clip it");
    }
    const auto isUnchanged = [](const ReplayedFinding& finding) {
        return finding.fate == ReplayedFinding::Fate::Reproduced ||
               finding.fate == ReplayedFinding::Fate::CutShort;
    };
    const bool same = (!replayed.seed || replayed.seed->same()) &&
                      (!replayed.findings || std::ranges::all_of(*replayed.findings, isUnchanged));
    return same ? ReplayStatus::Same : ReplayStatus::Differs;
}

Result<ReplayStatus> replayAgainst(const Capture& capture, const Plan& plan, Replayed& replayed) {
    if (!capture.seed) {
        return skipped(replayed, "it holds no seed");
    }
    const Generator* generator = capture.seed->recipe.generator;
    if (generator != plan.recipe().generator) {
        return skipped(replayed, fmt::format("its seed is for {}, and the recipe is for {}",
                                             generator->name, plan.recipe().generator->name));
    }
    SEEDSCOPE_TRY(made, within(replayed.file.string(), replaySeed(*capture.seed, plan)));
    const ReplayedSeed& seed = replayed.seed.emplace(std::move(made));
    if (seed.expectation.empty()) {
        return seed.same() ? ReplayStatus::Same : ReplayStatus::Differs;
    }
    if (seed.before.expectationHolds) {
        return seed.after.expectationHolds ? ReplayStatus::Holds : ReplayStatus::Broken;
    }
    return seed.after.expectationHolds ? ReplayStatus::Fixed : ReplayStatus::StillBroken;
}

} // namespace

bool isSetback(ReplayStatus status) {
    return status == ReplayStatus::Differs || status == ReplayStatus::StillBroken ||
           status == ReplayStatus::Broken;
}

RecipeChanges recipeChanges(const Recipe& before, const Plan& after) {
    const Recipe& recipe = after.recipe();
    RecipeChanges changes;
    if (before.revision != recipe.revision) {
        changes.revision = {before.revision, recipe.revision};
    }
    Recipe both = before;
    both.values.insert(recipe.values.begin(), recipe.values.end());
    for (const Param& param : both.params()) {
        const std::string was = valueText(before, param);
        const std::string is = valueText(recipe, param);
        const bool isAsset = std::holds_alternative<AssetParam>(param.type);
        // A folder has another path on each machine.
        if (was != is && (!isAsset || isBundled(was) || isBundled(is))) {
            changes.values.push_back({param.key, was, isAsset ? withTilde(is) : is});
        }
        const auto digest = before.assetDigests.find(param.key);
        if (digest != before.assetDigests.end() &&
            digest->second != recipe.assetDigests.at(param.key)) {
            ChangedAsset& asset = changes.assets.emplace_back(param.key, withTilde(is));
            if (const AssetFilesPointer files = storedFilesOf(before, param.key)) {
                compareFiles(*files, *after.inputs().assets.at(param.key)->source, asset);
            }
        }
    }
    return changes;
}

Result<Plan> planOfCapture(const CapturedSeed& seed, const fs::path& file) {
    const Recipe recipe = withNearbyAssets(withNearbyAssets(seed.recipe, file.parent_path()), ".");
    for (const auto& [key, digest] : recipe.assetDigests) {
        const std::string location = toText(recipe.values.at(key));
        if (std::error_code ignored;
            !recipe.held(key) && !isBundled(location) && !fs::is_directory(location, ignored)) {
            return badInput("the files of {} were left out of it, and their folder {} is missing. "
                            "Put the capture beside that folder, or run this from there.",
                            key, inQuotes(toText(seed.recipe.values.at(key))));
        }
    }
    AssetCache cache;
    return Plan::prepare(recipe, cache, ChangedAssets::Warn);
}

Replayed replayCapture(const fs::path& file, const Plan* against) {
    const auto start = std::chrono::steady_clock::now();
    Replayed replayed{.file = file};
    const Result<ReplayStatus> status = readCapture(file).and_then([&](const Capture& capture) {
        replayed.note = capture.note;
        return against != nullptr ? replayAgainst(capture, *against, replayed)
                                  : replayAsCaptured(capture, replayed);
    });
    replayed.status = status.value_or(ReplayStatus::Error);
    if (!status) {
        replayed.reason = status.error().message;
    }
    replayed.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return replayed;
}

} // namespace seedscope

#include "netdebug/replay/replay.h"

#include "genlib/core/text.h"

#include <fmt/format.h>

#include <array>

namespace seedscope {
namespace {

using Lines = std::vector<std::string>;

std::string counted(std::int64_t count, std::string_view unit) {
    return fmt::format("{} {}{}", count, unit, count == 1 ? "" : "s");
}

std::string fileList(Lines names) {
    constexpr std::size_t mostNamed = 30;
    if (const std::size_t count = names.size(); count > mostNamed + 1) {
        names.resize(mostNamed);
        names.push_back(fmt::format("{} more", count - mostNamed));
    }
    return listed(names, "and");
}

std::string lineOf(std::string_view what, const ChangedValue& value) {
    const auto shown = [](const std::string& text) { return text.empty() ? "none" : text; };
    return fmt::format("{} {}: {} → {}", what, value.key, shown(value.before), shown(value.after));
}

std::string extentOf(const LayerDifference& layer) {
    switch (layer.fate) {
    case LayerDifference::Fate::Added:
        return "added";
    case LayerDifference::Fate::Gone:
        return "gone";
    default:
        break;
    }
    if (layer.count == 0) {
        return "the same content, moved or in another order";
    }
    const auto [least, most] = layer.box;
    return counted(layer.count, layer.unit) +
           (layer.box.empty() || layer.count == 1
                ? ""
                : fmt::format(" within ({}, {}) to ({}, {})", least.x, least.y, most.x, most.y));
}

std::string expectationOf(const ReplayedSeed& seed) {
    Lines facts;
    for (const auto& [key, value] : seed.measured) {
        facts.push_back(fmt::format("{} is {:.8g}", key, value));
    }
    if (facts.empty()) {
        facts.emplace_back(seed.after.failure.empty() ? "the seed generates" : "the seed fails");
    }
    return fmt::format("expected {}, {} {}",
                       seed.expectation == "!failed" ? "it to generate" : seed.expectation,
                       seed.after.expectationHolds ? "and" : "but", listed(facts, "and"));
}

/// In a few words. The details have the rest.
std::string changeOf(const ReplayedSeed& seed) {
    if (seed.before.failure != seed.after.failure) {
        return seed.before.failure.empty()  ? "the seed now fails"
               : seed.after.failure.empty() ? "the seed now generates"
                                            : "the seed fails in another way";
    }
    Lines parts;
    for (const LayerDifference& layer : seed.layers) {
        parts.push_back(
            layer.count == 0 ? "layer " + layer.name
            : layer.name == layer.unit + 's'
                ? counted(layer.count, layer.unit)
                : fmt::format("{} of {}", counted(layer.count, layer.unit), layer.name));
    }
    if (!seed.metrics.empty()) {
        parts.push_back(counted(std::ssize(seed.metrics), "metric"));
    }
    return parts.empty() ? "its digest" : listed(parts, "and");
}

constexpr std::array fateNames = {"reproduced", "gone", "new", "cut short by the clip"};

void addSummary(const std::vector<ReplayedFinding>& findings, Lines& parts) {
    for (std::size_t fate = 0; fate < fateNames.size(); ++fate) {
        const auto count = std::ranges::count(findings, static_cast<ReplayedFinding::Fate>(fate),
                                              &ReplayedFinding::fate);
        if (count > 0) {
            parts.push_back(fmt::format("{} {}", counted(count, "finding"), fateNames[fate]));
        }
    }
    if (findings.empty()) {
        parts.emplace_back("no findings, as captured");
    }
}

void addSummary(const ReplayedSeed& seed, ReplayStatus status, Lines& parts) {
    const bool byResult = status == ReplayStatus::Same || status == ReplayStatus::Differs;
    if (byResult && !seed.same()) {
        parts.push_back(changeOf(seed));
    } else if (byResult && !seed.after.failure.empty()) {
        parts.emplace_back("the seed fails as it did");
        return;
    }
    if (!byResult || (!seed.after.expectationHolds && seed.after.failure.empty())) {
        parts.push_back(expectationOf(seed));
    }
}

void addDetails(const ReplayedSeed& seed, Lines& lines) {
    std::ranges::move(detailsOf(seed.recipe), std::back_inserter(lines));
    if (!seed.before.failure.empty() && seed.before.failure != seed.after.failure) {
        lines.push_back("failed before: " + seed.before.failure);
    }
    if (!seed.after.failure.empty()) {
        lines.push_back("fails: " + seed.after.failure);
    }
    for (const ChangedValue& metric : seed.metrics) {
        lines.push_back(lineOf("metric", metric));
    }
    for (const LayerDifference& layer : seed.layers) {
        lines.push_back(fmt::format("layer {}: {}", layer.name, extentOf(layer)));
        for (const auto& [place, before, after] : layer.first) {
            lines.push_back(fmt::format("  {}: {} → {}", place, before, after));
        }
    }
}

} // namespace

std::string_view nameOf(ReplayStatus status) {
    constexpr std::array names = {"same",  "differs", "still broken", "fixed",
                                  "holds", "broken",  "skipped",      "error"};
    return names[static_cast<std::size_t>(status)];
}

std::string_view nameOf(ReplayedFinding::Fate fate) {
    return fateNames[static_cast<std::size_t>(fate)];
}

std::string summaryOf(const Replayed& replayed) {
    Lines parts;
    if (!replayed.reason.empty()) {
        parts.push_back(replayed.reason);
    } else {
        if (replayed.seed) {
            addSummary(*replayed.seed, replayed.status, parts);
        }
        if (replayed.findings) {
            addSummary(*replayed.findings, parts);
        }
    }
    return printable(fmt::format("{}{}{}", nameOf(replayed.status), parts.empty() ? "" : ": ",
                                 fmt::join(parts, "; ")));
}

Lines detailsOf(const RecipeChanges& changes) {
    Lines lines;
    if (changes.revision) {
        lines.push_back(
            fmt::format("revision: {} → {}", changes.revision->first, changes.revision->second));
    }
    for (const ChangedValue& value : changes.values) {
        lines.push_back(lineOf("value", value));
    }
    for (const ChangedAsset& asset : changes.assets) {
        const std::size_t before = lines.size();
        for (const auto& [names, fate] : {std::pair(&asset.changed, "changed"),
                                          {&asset.added, "added"},
                                          {&asset.gone, "gone"}}) {
            if (!names->empty()) {
                lines.push_back(fmt::format("{} of {} {}: {}", counted(std::ssize(*names), "file"),
                                            asset.key, fate, fileList(*names)));
            }
        }
        if (lines.size() == before) {
            lines.push_back(fmt::format("the files of {} in {} have changed since the capture",
                                        asset.key, asset.folder));
        }
    }
    std::ranges::transform(lines, lines.begin(), printable);
    return lines;
}

Lines detailsOf(const Replayed& replayed) {
    Lines lines;
    if (!replayed.note.empty()) {
        lines.push_back("note: " + replayed.note);
    }
    if (replayed.seed) {
        addDetails(*replayed.seed, lines);
    }
    for (const auto& [fate, cause, peer, summary] :
         replayed.findings.value_or(std::vector<ReplayedFinding>())) {
        lines.push_back(fmt::format("{}: {} on {}: {}", nameOf(fate), cause, peer, summary));
    }
    if (!replayed.picture.empty()) {
        lines.push_back("picture: " + replayed.picture.string());
    }
    std::ranges::transform(lines, lines.begin(), printable);
    return lines;
}

} // namespace seedscope

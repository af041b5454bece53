#include "genlib/core/text.h"
#include "genlib/formats/held_assets.h"
#include "genlib/formats/link.h"
#include "genlib/formats/tiled/image.h"
#include "genlib/generators/dungeon/room_art.h"
#include "netdebug/capture/seed_source.h"
#include "widgets/report/report.h"
#include "widgets/report/summary.h"

#include <fmt/format.h>

namespace seedscope {
namespace {

using report::counted;

CaptureItem assetsOf(const Recipe& recipe, const Param& param) {
    const std::string folder = toText(recipe.values.at(param.key));
    const AssetFilesPointer files = storedFilesOf(recipe, param.key);
    if (!files) {
        return {param.label, fmt::format("only the digest of {}", folder)};
    }
    CaptureItem item{param.label,
                     fmt::format("{} of {}", counted(files->bytes.size(), "file"), folder)};
    for (const auto& [name, bytes] : files->bytes) {
        item.bytes += bytes.size();
    }
    return item;
}

void addSeed(std::vector<CaptureItem>& items, const CapturedSeed& seed) {
    const Recipe& recipe = seed.recipe;
    const std::vector<Param> params = recipe.params();
    const auto changed =
        std::ranges::count_if(params, [&](const Param& param) { return !recipe.isDefault(param); });
    items.push_back(
        {"Recipe",
         fmt::format("seed {} of {}, {}{}", recipe.seed, recipe.generator->name,
                     counted(changed, "changed value"),
                     recipe.goals.empty() ? "" : ", " + counted(recipe.goals.size(), "goal")),
         toLink(recipe).size()});
    for (const Param& param : params) {
        if (std::holds_alternative<AssetParam>(param.type)) {
            items.push_back(assetsOf(recipe, param));
        }
    }
    if (seed.result) {
        const bool hasArt = firstLayer<ArtLayer>(*seed.result) != nullptr;
        items.push_back({"Result",
                         fmt::format("{}{}{}", seed.digest.empty() ? "how far it got, in " : "",
                                     counted(seed.result->layers.size(), "layer"),
                                     hasArt ? ", with the art of the rooms in it" : ""),
                         storedSizeOf(*seed.result)});
    }
    if (!seed.failure.empty()) {
        items.push_back({"Failure", seed.failure, seed.failure.size()});
    }
    if (!seed.expectation.empty()) {
        items.push_back({"Expectation", seed.expectation, seed.expectation.size()});
    }
}

void addIncident(std::vector<CaptureItem>& items, const Incident& incident) {
    items.push_back(
        {"Streams", fmt::format("{} of {}", report::spanText(incident.from, incident.to),
                                listed(namesOf(incident.peers, &CapturedPeer::name), "and"))});
    if (!incident.findings.empty()) {
        CaptureItem& item = items.emplace_back(
            CaptureItem{"Findings", counted(incident.findings.size(), "finding")});
        for (const CapturedFinding& finding : incident.findings) {
            item.bytes += finding.summary.size();
        }
    }
}

void addView(std::vector<CaptureItem>& items, const CapturedView& view) {
    std::vector<std::string> parts;
    std::size_t bytes = 0;
    const auto add = [&](bool present, const std::string& name, std::size_t size) {
        if (present) {
            parts.push_back(name);
            bytes += size;
        }
    };
    add(view.shown.has_value(), "the place", sizeof(Rect));
    add(view.time.has_value(), "the moment", sizeof(double));
    add(view.pin.has_value(), "a pin", sizeof(Point));
    add(!view.settings.empty(), counted(view.settings.size(), "setting"), 0);
    for (const auto& [name, value] : view.settings) {
        bytes += name.size() + value.size();
    }
    if (!parts.empty()) {
        items.push_back({"View", listed(parts, "and"), bytes});
    }
}

} // namespace

std::vector<CaptureItem> contentsOf(const Capture& capture) {
    const Capture shared = shareable(capture);
    std::vector<CaptureItem> items;
    if (shared.seed) {
        addSeed(items, *shared.seed);
    }
    if (shared.incident) {
        addIncident(items, *shared.incident);
    }
    addView(items, shared.view);
    if (const std::optional<Cell> size = tiled::pngSize(shared.screenshot)) {
        items.push_back({"Screenshot", fmt::format("{}×{} pixels", size->x, size->y),
                         shared.screenshot.size()});
    }
    if (!shared.note.empty()) {
        items.push_back({"Note", inQuotes(shared.note), shared.note.size()});
    }
    return items;
}

std::string bytesText(std::uint64_t bytes) {
    if (bytes < 1000) {
        return fmt::format("{} B", bytes);
    }
    double amount = static_cast<double>(bytes) / 1000;
    const char* unit = "kMGTPE";
    for (; amount >= 999.5; ++unit) {
        amount /= 1000;
    }
    return fmt::format("{:.{}f} {}B", amount, amount < 9.95 ? 1 : 0, *unit);
}

} // namespace seedscope

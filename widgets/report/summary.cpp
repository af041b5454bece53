#include "widgets/report/summary.h"

#include "genlib/formats/link.h"
#include "netdebug/capture/seed_source.h"

#include <fmt/format.h>

namespace seedscope::report {
namespace {

std::string titleOf(const Capture& capture) {
    if (capture.incident && !capture.incident->findings.empty()) {
        const CapturedFinding& first = capture.incident->findings.front();
        const std::size_t others = capture.incident->findings.size() - 1;
        return fmt::format("{}{}{}", first.cause, first.peer.empty() ? "" : " on " + first.peer,
                           others > 0 ? ", and " + counted(others, "more finding") : "");
    }
    if (capture.incident) {
        return fmt::format("{:.1f} s of {}", capture.incident->to - capture.incident->from,
                           counted(capture.incident->peers.size(), "peer"));
    }
    return capture.seed ? fmt::format("Seed {} of {}{}", capture.seed->recipe.seed,
                                      capture.seed->recipe.generator->name,
                                      capture.seed->failure.empty() ? "" : " fails")
                        : "Capture";
}

std::string originOf(const Capture& capture) {
    std::string date = capture.created;
    if (date.size() == 20 && date.ends_with('Z')) {
        date = fmt::format("{} {} UTC", date.substr(0, 10), date.substr(11, 5));
    }
    return fmt::format("Seedscope {}, {}", capture.version, date);
}

Table valuesOf(const CapturedSeed& seed) {
    Table table{"Changed values", {"Parameter", "Value", "Default"}};
    for (const Param& param : seed.recipe.params()) {
        if (!seed.recipe.isDefault(param)) {
            table.rows.push_back(
                {param.key, toText(seed.recipe.values.at(param.key)), toText(param.initial())});
        }
    }
    for (const std::string& assignment : seed.setAside) {
        const std::size_t equals = assignment.find('=');
        table.rows.push_back({assignment.substr(0, equals), assignment.substr(equals + 1),
                              "(unknown to this version)"});
    }
    return table;
}

void addSeed(Summary& summary, const CapturedSeed& seed) {
    const Recipe& recipe = seed.recipe;
    summary.link = toLink(recipe);
    if (!seed.expectation.empty()) {
        const std::optional<bool> met = metExpectation(seed);
        summary.facts.emplace_back("Expected", seed.expectation + (!met   ? ""
                                                                   : *met ? " (holds)"
                                                                          : " (does not hold)"));
    }
    summary.facts.emplace_back("Seed", fmt::format("{} of {}, revision {}", recipe.seed,
                                                   recipe.generator->name, recipe.revision));
    summary.facts.emplace_back(seed.digest.empty() ? "Failure" : "Digest",
                               seed.digest.empty() ? seed.failure : seed.digest);
    summary.tables.push_back(valuesOf(seed));
    Table& metrics = summary.tables.emplace_back(Table{"Metrics", {"Metric", "Value"}});
    for (const auto& [key, value] : seed.metrics) {
        metrics.rows.push_back({key, value == std::floor(value) ? fmt::format("{:.0f}", value)
                                                                : fmt::format("{:.6g}", value)});
    }
}

std::string entitiesText(std::span<const std::string> entities) {
    const std::size_t named = std::min<std::size_t>(entities.size(), 6);
    return fmt::format(
        "{}{}", fmt::join(entities.first(named), ", "),
        named < entities.size() ? fmt::format(" and {} more", entities.size() - named) : "");
}

void addIncident(Summary& summary, const Incident& incident) {
    if (!incident.trigger.empty()) {
        summary.facts.emplace_back("Trigger", incident.trigger);
    }
    summary.facts.emplace_back("Recorded", spanText(incident.from, incident.to) +
                                               (incident.findings.empty() ? ", no findings" : ""));
    Table findings{"Findings", {"Cause", "Peer", "Entities", "When", "Summary"}, {}, true};
    for (const CapturedFinding& finding : incident.findings) {
        findings.rows.push_back({finding.cause, finding.peer, entitiesText(finding.entities),
                                 spanText(finding.from, finding.to), finding.summary});
    }
    Table peers{"Peers", {"Peer", "Role", "Build"}};
    for (const CapturedPeer& peer : incident.peers) {
        peers.rows.push_back({peer.name, peer.role, peer.build.empty() ? "not given" : peer.build});
    }
    summary.tables.insert(summary.tables.end(), {std::move(findings), std::move(peers)});
}

} // namespace

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string spanText(double from, double to) {
    return fmt::format("{:.1f} to {:.1f} s", from, to);
}

Summary summaryOf(const Capture& capture) {
    Summary summary{titleOf(capture), originOf(capture), capture.note};
    if (capture.incident) {
        addIncident(summary, *capture.incident);
    }
    if (capture.view.time) {
        summary.facts.emplace_back("Moment", fmt::format("{:.2f} s", *capture.view.time));
    }
    if (capture.seed) {
        addSeed(summary, *capture.seed);
    }
    if (const std::optional<Point> pin = capture.view.pin) {
        const auto rounded = [](double value) { return std::round(value * 100) / 100; };
        summary.facts.emplace_back("Pin", fmt::format("{}, {}", rounded(pin->x), rounded(pin->y)));
    }
    std::erase_if(summary.tables, [](const Table& table) { return table.rows.empty(); });
    return summary;
}

} // namespace seedscope::report

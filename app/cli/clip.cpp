#include "app/cli/clip.h"

#include "app/cli/fonts.h"
#include "app/cli/recording_commands.h"
#include "genlib/core/text.h"
#include "netdebug/incident/clipper.h"
#include "netdebug/incident/surroundings.h"
#include "widgets/world/snapshot.h"

#include <nlohmann/json.hpp>

namespace seedscope::cli {
namespace {

using Json = nlohmann::ordered_json;

/// The range's first finding, or else its middle, in the space with the most peers.
Subject subjectIn(TimeSpan range, PeerId leader, const Trace& trace, const Monitor& monitor) {
    for (const Finding& finding : monitor.findings()) {
        const TimeSpan both{std::max(finding.from, range.from), std::min(finding.to, range.to)};
        if (finding.server == leader && !both.empty()) {
            const double t = finding.evidence.t;
            const bool isInside = range.from <= t && t <= range.to;
            return {leader, finding.space, isInside ? t : (both.from + both.to) / 2, {}, &finding};
        }
    }
    const double t = (range.from + range.to) / 2;
    const auto crowd = [&](const auto& track) {
        return std::pair(track.second.frames().at(t).has_value(),
                         track.second.frames().empty() ? 0 : peersIn(trace, track.first).size());
    };
    return {leader, std::ranges::max_element(trace.find(leader)->tracks, {}, crowd)->first, t};
}

Result<void> check(const ClipCommandOptions& options) {
    if (!isCapture(options.output)) {
        return badInput("-o {}: the name of a capture ends in .seedcap", inQuotes(options.output));
    }
    if (!(options.from < options.to)) {
        return badInput("--from {} must be before --to {}", options.from, options.to);
    }
    return {};
}

} // namespace

Json jsonOfClip(const std::string& file, const Capture& capture) {
    const Incident& incident = *capture.incident;
    Json json{{"file", file},
              {"from", incident.from},
              {"to", incident.to},
              {"time", capture.view.time.value_or(incident.to)},
              {"trigger", incident.trigger},
              {"note", capture.note},
              {"peers", Json::array()},
              {"findings", Json::array()}};
    for (const auto& [name, role, build] : incident.peers) {
        json["peers"].push_back({{"name", name}, {"role", role}, {"build", build}});
    }
    for (const auto& [cause, peer, entities, from, to, summary] : incident.findings) {
        json["findings"].push_back({{"cause", cause},
                                    {"peer", peer},
                                    {"entities", entities},
                                    {"from", from},
                                    {"to", to},
                                    {"summary", summary}});
    }
    return json;
}

std::string lineOfClip(const std::string& file, const Capture& capture) {
    const Incident& incident = *capture.incident;
    std::vector<std::string> causes;
    for (const CapturedFinding& finding : incident.findings) {
        if (std::ranges::count(causes, finding.cause) == 0) {
            causes.push_back(finding.cause);
        }
    }
    return fmt::format("{}: {:.1f} to {:.1f} s of {} peer{}; {}{}", file, incident.from,
                       incident.to, incident.peers.size(), incident.peers.size() == 1 ? "" : "s",
                       causes.empty() ? "no finding" : listed(causes, "and"),
                       capture.note.empty() ? "" : "; " + inQuotes(capture.note));
}

Result<Outcome> clip(const ClipCommandOptions& options, bool json) {
    SEEDSCOPE_CHECK(check(options));
    const std::vector<std::filesystem::path> files(options.files.begin(), options.files.end());
    constexpr std::size_t cacheBytes = std::size_t{64} << 20U;
    SEEDSCOPE_TRY(run, openRun(files, cacheBytes));
    const TimeSpan asked{options.from, options.to};
    SEEDSCOPE_TRY(leader,
                  within(options.files.front(), leaderFor(*run.trace, asked, options.server)));
    SEEDSCOPE_TRY(
        range, within(options.files.front(), cutTo(spanOfFrames(*run.trace->find(leader)), asked)));
    SEEDSCOPE_TRY(monitor, diagnoseAround(run, leader, range));

    const Fonts fonts;
    const Subject subject = subjectIn(range, leader, *run.trace, monitor);
    SEEDSCOPE_TRY(capture, Clipper(*run.trace, monitor, run.store, leader)
                               .write({.note = options.note,
                                       .view = viewOf(subject, *run.trace, monitor).captured()},
                                      range, {{!options.noPeerNames}, drawView}, options.output));
    fmt::print("{}\n", json ? jsonOfClip(options.output, capture)
                                  .dump(2, ' ', false, Json::error_handler_t::replace)
                            : lineOfClip(options.output, capture));
    return Outcome::Fine;
}

} // namespace seedscope::cli

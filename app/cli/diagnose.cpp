#include "app/cli/commands.h"
#include "app/cli/diagnosis_output.h"
#include "genlib/core/text.h"
#include "netdebug/capture/capture.h"
#include "netdebug/capture/open_trace.h"
#include "netdebug/incident/hindsight.h"

namespace seedscope::cli {
namespace {

/// Says what a clip's own streams no longer show.
void addHindsight(Report& report, const Incident& incident, const Rules& rules) {
    for (Finding& finding : std::exchange(report.findings, {})) {
        if (correctWithHindsight(finding, incident)) {
            report.notes.push_back(
                fmt::format("The {} began before this clip, and was named from the whole run.",
                            infoOf(finding.cause).name));
        }
        (rules.accepts(finding) ? report.accepted : report.findings).push_back(std::move(finding));
    }
    for (const CapturedFinding& stored : incident.findings) {
        if (std::ranges::count(report.findings, causeOf(stored), &Finding::cause) +
                std::ranges::count(report.accepted, causeOf(stored), &Finding::cause) ==
            0) {
            report.notes.push_back(
                fmt::format("The whole run had a {} of {}, which this clip does not show.",
                            infoOf(causeOf(stored)).name, inQuotes(stored.peer)));
        }
    }
}

Result<Report> reportOn(const std::vector<std::string>& names, const Rules& rules) {
    const std::vector<std::filesystem::path> files(names.begin(), names.end());
    SEEDSCOPE_TRY(trace, openTrace(files));
    if (isCapture(files[0]) && !hasStreams(files[0]).value_or(true)) {
        return badInput("{} holds no streams, so there is nothing to diagnose. `seedscope replay` "
                        "checks a captured seed.",
                        names[0]);
    }
    Report report = seedscope::diagnose(*trace, rules);
    if (trace->damage()) {
        return tl::unexpected(*trace->damage());
    }
    if (isCapture(files.front())) {
        SEEDSCOPE_TRY(capture, readCapture(files.front(), CaptureDepth::Outline));
        addHindsight(report, capture.incident.value_or(Incident{}), rules);
    }
    warnOfSkippedLines(report);
    const std::string place = names.front() + (names.size() > 1 ? " and the others" : "");
    SEEDSCOPE_CHECK(within(place, report.comparedAnything()));
    return report;
}

} // namespace

Result<Outcome> diagnose(const DiagnoseOptions& options, bool json) {
    SEEDSCOPE_TRY(rules, options.rules ? Rules::read(*options.rules) : Rules{});
    SEEDSCOPE_TRY(report, reportOn(options.files, rules));
    std::optional<Report> before;
    if (!options.before.empty()) {
        SEEDSCOPE_TRY(earlier, reportOn(options.before, rules));
        before = std::move(earlier);
    }
    (json ? printDiagnosisJson : printDiagnosis)(report, before);
    return report.findings.empty() ? Outcome::Fine : Outcome::FoundSomething;
}

} // namespace seedscope::cli

#include "app/cli/commands.h"
#include "app/cli/diagnosis_output.h"
#include "netdebug/capture/capture.h"
#include "netdebug/capture/open_trace.h"

namespace seedscope::cli {
namespace {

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

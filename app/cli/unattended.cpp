#include "app/cli/unattended.h"

#include "app/cli/clip.h"
#include "genlib/core/text.h"
#include "netdebug/capture/open_trace.h"
#include "netdebug/capture/recorder.h"
#include "widgets/world/snapshot.h"

#include <QFile>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <unistd.h>

#include <random>

namespace seedscope::cli {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

namespace {

constexpr double longestSide = 3600;
constexpr std::size_t mostCaptures = 999;

const char* nameOf(Trigger::Kind kind) {
    return kind == Trigger::Kind::Mark ? "mark" : "finding";
}

/// The highest number among the files whose names begin with the stem, so that a later run goes on
/// from an earlier one's.
int lastNumber(const fs::path& stem) {
    const std::string start = stem.filename().string();
    int last = 0;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(fs::absolute(stem).parent_path(), ignored)) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with(start)) {
            constexpr std::size_t mostDigits = 6;
            const std::string rest = name.substr(start.size(), mostDigits);
            last = std::max(last, parseNumber<int>(rest.substr(0, rest.find('-'))).value_or(0));
        }
    }
    return last;
}

Result<LookoutOptions> lookoutFor(const CaptureOnOptions& options) {
    LookoutOptions lookout{.before = options.before, .after = options.after};
    const std::vector<std::string> known{"mark", "finding"};
    for (const std::string& given : options.triggers) {
        const std::string name = lowered(trimmed(given));
        if (std::ranges::count(known, name) == 0) {
            return badInput("--capture-on: {}", unknownName("trigger", given, known));
        }
        (name == "mark" ? lookout.marks : lookout.findings) = true;
    }
    for (const double seconds : {options.before, options.after}) {
        if (std::isnan(seconds) || seconds < 0 || seconds > longestSide) {
            return badInput("--before and --after must be from 0 to {} seconds", longestSide);
        }
    }
    return lookout;
}

/// A tester's own words count for more than a finding.
const Trigger& mainTrigger(const Occasion& occasion) {
    return *std::ranges::min_element(occasion.triggers, {}, &Trigger::kind);
}

std::string noteOf(const Occasion& occasion) {
    std::vector<std::string> lines;
    for (const Trigger& trigger : occasion.triggers) {
        if (trigger.kind == Trigger::Kind::Mark && std::ranges::count(lines, trigger.text) == 0) {
            lines.push_back(trigger.text);
        }
    }
    if (const std::size_t more = occasion.count - occasion.triggers.size(); more > 0) {
        lines.push_back(fmt::format("and {} more", more));
    }
    return fmt::to_string(fmt::join(lines, "\n"));
}

} // namespace

Result<Unattended::Plan> Unattended::plan(const RecordOptions& options, const std::string& token) {
    SEEDSCOPE_TRY(lookout, lookoutFor(options.captures));
    SEEDSCOPE_TRY(budget, within("--capture-budget", parseBudget(options.captures.budget)));
    fs::path stem = options.output;
    if (isCapture(stem)) {
        stem.replace_extension();
    } else {
        std::error_code error;
        fs::create_directories(stem, error);
        if (error || access(stem.c_str(), W_OK | X_OK) != 0) {
            return badInput("-o {}: cannot write to this folder: {}", inQuotes(options.output),
                            error ? error.message() : std::generic_category().message(errno));
        }
        stem /= "capture";
    }
    return Plan{lookout, {!options.captures.noPeerNames, token}, stem.string() + '-', budget};
}

Unattended::Unattended(Plan plan, const Trace& trace, StreamStore store)
    : plan_(std::move(plan)), trace_(trace), store_(std::move(store)), lookout_(plan_.lookout),
      number_(lastNumber(plan_.stem)) {}

void Unattended::advance() {
    const auto now = Lookout::Clock::now();
    bool isBehind = true;
    while (isBehind && Lookout::Clock::now() < now + 20ms) {
        isBehind = monitor_.update(trace_);
    }
    // A capture should have its findings, but not wait for ever for a diagnosis that lags.
    if (now >= nextLook_ + (isBehind ? 5s : 0s)) {
        nextLook_ = now + 250ms;
        look(false);
    }
    if (writing_.valid() && writing_.wait_for(0s) == std::future_status::ready) {
        collect();
    }
    startNext();
}

Result<void> Unattended::finish() {
    while (monitor_.update(trace_)) {
    }
    look(true);
    for (startNext(); writing_.valid(); startNext()) {
        collect();
    }
    if (failure_) {
        return tl::unexpected(*failure_);
    }
    return {};
}

void Unattended::look(bool last) {
    std::map<PeerId, std::shared_ptr<const Clipper>> clippers;
    for (const Occasion& occasion : lookout_.due(trace_, monitor_, last)) {
        if (isFull_ || jobs_.size() > mostCaptures) {
            missed_ += occasion.count;
            continue;
        }
        auto& clipper = clippers[occasion.leader];
        if (!clipper) {
            clipper = std::make_shared<const Clipper>(trace_, monitor_, store_, occasion.leader);
        }
        const Trigger& trigger = mainTrigger(occasion);
        if (!cutTo(clipper->available(), occasion.range)) {
            missed_ += occasion.count; // Its server had gone, or the budget has dropped that time.
            continue;
        }
        const auto& findings = monitor_.findings();
        const auto finding = std::ranges::find(findings, trigger.finding, &Finding::number);
        const Subject subject{occasion.leader,
                              trigger.space,
                              trigger.t,
                              trigger.place,
                              finding != findings.end() ? &*finding : nullptr,
                              trigger.peer};
        const std::string what =
            subject.finding != nullptr ? infoOf(subject.finding->cause).name : trigger.text;
        jobs_.push_back(
            {clipper,
             {.note = noteOf(occasion),
              .incident = Incident{.trigger = fmt::format("{}: {}", nameOf(trigger.kind), what)},
              .view = viewOf(subject, trace_, monitor_).captured()},
             occasion.range,
             trigger.kind,
             occasion.count});
    }
}

void Unattended::startNext() {
    if (writing_.valid() || jobs_.empty()) {
        return;
    }
    if (bytes_ < plan_.budget && written_.size() < mostCaptures) {
        writing_ = std::async(std::launch::async, &Unattended::write, this, jobs_.front());
        return;
    }
    fmt::print(stderr, "no more captures are made: {}\n",
               bytes_ < plan_.budget ? fmt::format("one run makes at most {}", mostCaptures)
                                     : "they have reached the --capture-budget");
    isFull_ = true;
    for (; !jobs_.empty(); jobs_.pop_front()) {
        missed_ += jobs_.front().triggers;
    }
}

Result<Unattended::Written> Unattended::write(const Job& job) {
    const fs::path draft =
        fs::path(plan_.stem).replace_filename(fmt::format(".{:08x}.tmp", std::random_device()()));
    SEEDSCOPE_TRY(capture,
                  job.clipper->write(job.capture, job.range, {plan_.discretion, drawView}, draft));
    capture.screenshot = {};
    // Unlike the system's rename, Qt's never replaces a file.
    for (QFile file(draft);;) {
        const std::string name =
            fmt::format("{}{:03}-{}.seedcap", plan_.stem, ++number_, nameOf(job.kind));
        if (file.rename(fs::path(name))) {
            return Written{name, std::move(capture)};
        }
        if (std::error_code ignored; !exists(fs::symlink_status(name, ignored))) {
            const std::string cause = file.errorString().toStdString();
            file.remove();
            return badInput("cannot write {}: {}", name, cause);
        }
    }
}

void Unattended::collect() {
    Result<Written> done = writing_.get();
    const std::size_t triggers = jobs_.front().triggers;
    jobs_.pop_front();
    if (!done) {
        fmt::print(stderr, "a capture is lost: {}\n", done.error().message);
        failure_ = done.error();
        missed_ += triggers;
        return;
    }
    bytes_ += QFile(fs::path(done->file)).size();
    fmt::print(stderr, "captured {}\n", done->file);
    written_.push_back(std::move(*done));
}

void Unattended::addTo(nlohmann::ordered_json& summary) const {
    summary["captures"] = nlohmann::ordered_json::array();
    for (const Written& each : written_) {
        summary["captures"].push_back(jsonOfClip(each.file, each.capture));
    }
    summary["not_captured"] = missed_ + lookout_.missed();
}

void Unattended::print() const {
    for (const Written& each : written_) {
        fmt::print("{}\n", lineOfClip(each.file, each.capture));
    }
    if (const std::size_t missed = missed_ + lookout_.missed(); missed > 0) {
        fmt::print("Marks and findings that were not captured: {}\n", missed);
    } else if (written_.empty()) {
        fmt::print("There was nothing to capture\n");
    }
}

} // namespace seedscope::cli

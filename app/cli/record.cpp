#include "app/cli/recording_commands.h"

#include "app/cli/fonts.h"
#include "app/cli/interruption.h"
#include "app/cli/unattended.h"
#include "genlib/core/text.h"
#include "netdebug/capture/open_trace.h"
#include "netdebug/capture/recorder.h"
#include "netdebug/link/peer_hub.h"

#include <QCoreApplication>

#include <nlohmann/json.hpp>

#include <thread>

namespace seedscope::cli {
namespace {

using namespace std::chrono_literals;
using Json = nlohmann::ordered_json;

/// Nothing is read back here, so frames need not linger.
constexpr std::size_t cacheBytes = 0;
/// The diagnosis does read them back, but only the last seconds.
constexpr std::size_t watchingCacheBytes = std::size_t{128} << 20U;
/// Of the temporary recording that captures are clipped from.
constexpr std::uint64_t rollingBudget = std::uint64_t{256} << 20U;

void printJson(const Json& json) {
    fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

/// Says each piece of news once, when it changes.
class News {
public:
    void tell(const std::string& about, const std::string& text) {
        if (std::exchange(told_[about], text) != text && !text.empty()) {
            fmt::print(stderr, "{}\n", text);
        }
    }

    void tell(const PeerHub& hub, const Trace& trace, const RecorderStatus& status) {
        tell("refusal", hub.lastRefusal());
        tell("disk", status.trouble);
        for (const auto& [address, attachment] : hub.attachments()) {
            if (!attachment.trouble.empty()) {
                tell(address.text(),
                     fmt::format("waiting for {}: {}", address.text(), attachment.trouble));
            }
        }
        for (const auto& [id, peer] : trace.peers()) {
            tell(std::to_string(id),
                 inQuotes(peer.label) + (peer.connected ? " is connected" : " has gone"));
        }
    }

private:
    std::map<std::string, std::string> told_;
};

Result<void> connect(PeerHub& hub, const RecordOptions& options) {
    SEEDSCOPE_TRY(access, Access::fromOptions(options.token, options.origins));
    SEEDSCOPE_CHECK(hub.setAccess(access));
    for (const std::string& text : options.attach) {
        SEEDSCOPE_TRY(address, within("--attach", PeerAddress::parse(text)));
        SEEDSCOPE_CHECK(hub.attach(address));
    }
    if (options.listen) {
        SEEDSCOPE_TRY(address, within("--listen", PeerAddress::parse(*options.listen)));
        SEEDSCOPE_CHECK(hub.listen(address));
    }
    return {};
}

void recordLive(PeerHub& hub, Trace& trace, const Recorder& recorder, std::optional<double> seconds,
                Unattended* watcher) {
    if (hub.listening()) {
        fmt::print(stderr, "listening on {}\n", hub.listening()->text());
        fmt::print(stderr, "{}\n",
                   hub.webListening() ? "WebSocket on " + hub.webListening()->text()
                                      : hub.webTrouble());
    }
    const auto start = std::chrono::steady_clock::now();
    const auto isOver = [&] {
        const std::chrono::duration<double> passed = std::chrono::steady_clock::now() - start;
        return interruption().stop_requested() || (seconds && passed.count() >= *seconds) ||
               recorder.status().stopped;
    };
    News news;
    while (!isOver()) {
        hub.deliver(trace, 100ms);
        news.tell(hub, trace, recorder.status());
        if (watcher != nullptr) {
            watcher->advance();
        }
        std::this_thread::sleep_for(4ms);
    }
    // What was sent before the end may still be in a socket.
    std::this_thread::sleep_for(50ms);
    hub.deliver(trace, 500ms);
    trace.closeAll();
}

struct FrameSummary {
    std::size_t count = 0;
    TimeSpan span;

    explicit FrameSummary(const Peer& peer) {
        for (const auto& [space, track] : peer.tracks) {
            if (const FrameStore& frames = track.frames(); !frames.empty()) {
                count += frames.size();
                span.include({frames.firstTime(), frames.lastTime()});
            }
        }
    }
};

Json jsonOf(const Peer& peer) {
    const FrameSummary frames(peer);
    const auto spanOf = [](const TimeSpan& span) {
        return span.empty() ? Json() : Json{{"from", span.from}, {"to", span.to}};
    };
    Json problems = Json::array();
    for (const Problem& problem : peer.problems) {
        problems.push_back({{"line", problem.line}, {"cause", problem.cause}});
    }
    return {{"name", peer.label},           {"role", nameOf(peer.hello.role)},
            {"lines", peer.lines},          {"frames", frames.count},
            {"kept", spanOf(frames.span)},  {"dropped", spanOf(peer.dropped)},
            {"skipped", peer.problemCount}, {"unknown", peer.unknownLines},
            {"problems", problems}};
}

void print(const Peer& peer) {
    const FrameSummary frames(peer);
    fmt::print("{} ({}): {} lines, {} frames", inQuotes(peer.label), nameOf(peer.hello.role),
               peer.lines, frames.count);
    if (frames.count > 0) {
        fmt::print(" from {:.2f} to {:.2f} s", frames.span.from, frames.span.to);
    }
    if (!peer.dropped.empty()) {
        fmt::print("; the budget dropped {:.2f} to {:.2f} s", peer.dropped.from, peer.dropped.to);
    }
    if (peer.unknownLines > 0) {
        fmt::print("; {} of an unknown type, kept unread", peer.unknownLines);
    }
    fmt::print("; {} skipped{}\n", peer.problemCount,
               std::cmp_greater(peer.problemCount, peer.problems.size()) ? ", the last of them:"
                                                                         : "");
    for (const Problem& problem : peer.problems) {
        fmt::print("  line {}: {}\n", problem.line, problem.cause);
    }
}

/// `file` is empty for a temporary recording.
void sumUp(const Trace& trace, const std::string& file, const RecorderStatus& status,
           const Unattended* watcher, bool json) {
    Json peers = Json::array();
    for (const auto& [id, peer] : trace.peers()) {
        json ? peers.push_back(jsonOf(peer)) : print(peer);
    }
    if (json) {
        Json all{{"file", file.empty() ? Json() : Json(file)},
                 {"written", status.inPlace && !file.empty()},
                 {"bytes", file.empty() ? 0 : status.bytes},
                 {"peers", peers}};
        if (watcher != nullptr) {
            watcher->addTo(all);
        }
        printJson(all);
        return;
    }
    if (!status.inPlace) {
        fmt::print("Nothing arrived, so {} is as it was\n", file);
    } else if (!file.empty()) {
        fmt::print("{}: {} bytes{}\n", file, status.bytes,
                   trace.peers().empty() ? ". No peer said hello" : "");
    }
    if (watcher != nullptr) {
        watcher->print();
    }
}

bool isLive(const RecordOptions& options) {
    return options.listen || !options.attach.empty();
}

Result<RecorderOptions> recorderOptionsFor(const RecordOptions& options) {
    const bool live = isLive(options);
    if (!live && options.files.empty()) {
        return badInput(
            "nothing to record. Name .jsonl files, or give --attach HOST:PORT or --listen PORT");
    }
    const bool isKept = isCapture(options.output);
    if (!isKept && options.captures.triggers.empty()) {
        return badInput("-o {}: the name of a recording ends in .seedcap",
                        inQuotes(options.output));
    }
    if (options.seconds && !(*options.seconds > 0)) {
        return badInput("--seconds must be above 0");
    }
    const std::uint64_t liveBudget = isKept ? RecorderOptions::usualBudget : rollingBudget;
    RecorderOptions recorder{isKept ? options.output : "",
                             live ? liveBudget : RecorderOptions::noBudget, !live};
    if (options.budget) {
        SEEDSCOPE_TRY(budget, within("--budget", parseBudget(*options.budget)));
        recorder.budget = budget;
    }
    return recorder;
}

} // namespace

Result<Outcome> record(const RecordOptions& options, bool json) {
    SEEDSCOPE_TRY(settings, recorderOptionsFor(options));
    const std::stop_token stop = interruption();
    const bool watches = !options.captures.triggers.empty();
    int count = 0;
    std::variant<std::monostate, Fonts, QCoreApplication> application;
    if (watches) {
        application.emplace<Fonts>();
    } else {
        application.emplace<QCoreApplication>(count, nullptr);
    }
    PeerHub hub;
    SEEDSCOPE_CHECK(connect(hub, options));
    Trace trace(watches ? watchingCacheBytes : cacheBytes);
    SEEDSCOPE_TRY(plan,
                  watches ? Unattended::plan(options, hub.access().token) : Unattended::Plan{});
    SEEDSCOPE_TRY(recorder, Recorder::start(trace, settings));
    const auto watcher =
        watches ? std::make_unique<Unattended>(plan, trace, recorder->store()) : nullptr;
    const std::vector<std::filesystem::path> files(options.files.begin(), options.files.end());
    SEEDSCOPE_CHECK(readStreams(trace, files, [&] { return !stop.stop_requested(); }));
    if (!settings.allOrNothing) {
        recordLive(hub, trace, *recorder, options.seconds, watcher.get());
    } else if (stop.stop_requested()) {
        return badInput("interrupted, so {} was not written", options.output);
    }
    const Result<void> finished = recorder->finish();
    trace.refresh();
    const Result<void> captured = watcher ? watcher->finish() : Result<void>();
    if (!finished) {
        return badInput("{}{}", finished.error().message,
                        recorder->status().inPlace ? ". It holds what was saved until then" : "");
    }
    SEEDSCOPE_CHECK(captured);
    sumUp(trace, settings.file.string(), recorder->status(), watcher.get(), json);
    return Outcome::Fine;
}

} // namespace seedscope::cli

#include "netdebug/incident/clipper.h"

#include "netdebug/capture/open_trace.h"
#include "netdebug/capture/recording.h"
#include "netdebug/diagnosis/report.h"
#include "netdebug/incident/excerpt.h"

#include <ranges>

namespace seedscope {

using namespace capture;
namespace fs = std::filesystem;

namespace {

/// The canvas shows the trails and corrections of the last second.
constexpr double runUp = 1.1;
/// A clip's own diagnosis fits the lag a little differently.
constexpr double lagSlack = 0.25;
/// Of a client whose lag has not been fitted.
constexpr double longestLag = 1;

} // namespace

bool showsRun(const CapturedView& view) {
    return view.time && view.settings.contains(std::string(namingSetting) + "space");
}

TimeSpan spanOfFrames(const Peer& peer) {
    TimeSpan span;
    for (const Track& track : std::views::values(peer.tracks)) {
        if (!track.frames().empty()) {
            span.include({track.frames().firstTime(), track.frames().lastTime()});
        }
    }
    return span;
}

Result<TimeSpan> cutTo(TimeSpan available, TimeSpan range) {
    if (available.empty()) {
        return badInput("there is nothing to clip: no frame has been recorded");
    }
    const bool overlaps =
        range.from <= available.to && available.from <= range.to && range.from <= range.to;
    if (!overlaps) {
        return badInput("there is nothing to clip from {:g} to {:g} s. The recording runs from "
                        "{:.2f} to {:.2f} s",
                        range.from, range.to, available.from, available.to);
    }
    return TimeSpan{std::max(range.from, available.from), std::min(range.to, available.to)};
}

Clipper::Clipper(const Trace& trace, const Monitor& monitor, StreamStore store, PeerId leader)
    : store_(std::move(store)) {
    for (const auto& [id, peer] : trace.peers()) {
        participants_[id] = {id, peer.seat,  peer.label,        peer.hello,
                             {}, peer.clock, spanOfFrames(peer)};
    }
    for (const auto& [id, peer] : trace.peers()) {
        if (peer.successor && participants_.contains(*peer.successor)) {
            participants_[*peer.successor].predecessor = id;
        }
    }
    if (trace.find(leader) == nullptr) {
        return;
    }
    available_ = participants_.at(leader).frames;
    place(trace, monitor, *trace.find(leader));
    setFindings(monitor.findings(), monitor.rules());
}

void Clipper::setFindings(std::span<const Finding> findings, const Rules& rules) {
    findings_.clear();
    for (const Finding& finding : findings) {
        const auto server = participants_.find(finding.server);
        if (server != participants_.end() && server->second.offset &&
            participants_.contains(finding.peer) && !rules.accepts(finding)) {
            Finding& kept = findings_.emplace_back(finding);
            kept.from += *server->second.offset;
            kept.to += *server->second.offset;
        }
    }
}

void Clipper::place(const Trace& trace, const Monitor& monitor, const Peer& leader) {
    for (auto& [id, each] : participants_) {
        const std::optional<ClockOffset> clock = offsetBetween(leader, *trace.find(id));
        each.offset = id == leader.id ? 0 : clock ? std::optional(clock->seconds) : std::nullopt;
    }
    for (auto& [id, each] : participants_) {
        const std::vector<const Comparison*> comparisons = monitor.comparisons(id);
        for (const Comparison* pair : comparisons) {
            const auto server = participants_.find(pair->server);
            if (pair->aligner.related() && server != participants_.end() && server->second.offset) {
                each.lags.emplace_back(pair->aligner, *server->second.offset);
            }
        }
        const Peer& peer = *trace.find(id);
        const bool playedElsewhere =
            !comparisons.empty() &&
            std::ranges::count(comparisons, leader.id, &Comparison::server) == 0;
        // With nothing to relate two clocks, streams are taken to end together, as on the canvas.
        if (!each.offset && !peer.isServer() && !playedElsewhere && !each.frames.empty() &&
            (peer.connected || !leader.connected)) {
            each.offset = available_.to - each.frames.to;
        }
    }
}

TimeSpan Clipper::Participant::spanFor(TimeSpan range) const {
    TimeSpan span;
    bool fitted = false;
    for (const auto& [aligner, serverOffset] : lags) {
        fitted = fitted || aligner.fitted();
        for (const double t : {range.from - serverOffset, range.to - serverOffset}) {
            const Alignment alignment = aligner.alignmentAt(t);
            span.include(t - alignment.clock.seconds);
            for (const protocol::Mode mode : protocol::allModes) {
                span.include(t - alignment.shift(mode, TimeView::LagAligned));
            }
        }
    }
    if (lags.empty() && offset) {
        span = {range.from - *offset, range.to - *offset};
    }
    if (hello.role == protocol::Role::Client) {
        span = {span.from - lagSlack, span.to + (fitted ? lagSlack : longestLag)};
    }
    span.from -= runUp;
    return span.from <= frames.to && frames.from <= span.to ? span : TimeSpan{};
}

std::map<PeerId, TimeSpan> Clipper::spansFor(TimeSpan range) const {
    std::map<PeerId, TimeSpan> spans;
    for (const auto& [id, each] : participants_) {
        spans[id] = each.spanFor(range);
    }
    return spans;
}

Redactor Clipper::redactorFor(TimeSpan range, const Discretion& discretion) const {
    // Those in the clip get the first numbers. The others may still be spoken of.
    std::vector<protocol::Hello> peers;
    for (const bool present : {true, false}) {
        for (const Participant& each : std::views::values(participants_)) {
            if (each.spanFor(range).empty() != present) {
                peers.push_back(each.hello);
            }
        }
    }
    return {discretion, peers};
}

Incident Clipper::describe(TimeSpan range, const Discretion& discretion) const {
    const Result<TimeSpan> kept = cutTo(available_, range);
    if (!kept) {
        return {};
    }
    Redactor redactor = redactorFor(*kept, discretion);
    return describe(*kept, redactor);
}

Incident Clipper::describe(TimeSpan range, Redactor& redactor) const {
    Incident incident{range.from, range.to};
    for (const Participant& each : std::views::values(participants_)) {
        if (!each.spanFor(range).empty()) {
            incident.peers.push_back({redactor.about(each.hello, each.label),
                                      nameOf(each.hello.role), redactor.build(each.hello.build)});
        }
    }
    for (const Finding& finding : findings_) {
        const Participant& peer = participants_.at(finding.peer);
        if (finding.to < range.from || finding.from > range.to || peer.spanFor(range).empty()) {
            continue;
        }
        CapturedFinding& kept = incident.findings.emplace_back(
            CapturedFinding{infoOf(finding.cause).name,
                            redactor.about(peer.hello, peer.label),
                            {},
                            finding.from,
                            finding.to,
                            redactor.about(peer.hello, finding.summary)});
        for (const protocol::Id& id : finding.entities) {
            kept.entities.push_back(id.word.empty() ? id.text() : redactor.name(id.word));
        }
    }
    return incident;
}

StreamStore Clipper::copyStreams(TimeSpan range, Redactor& redactor, const fs::path& file) const {
    Recording clip({.file = file, .budget = RecorderOptions::noBudget, .allOrNothing = true});
    for (const auto& [id, each] : participants_) {
        const TimeSpan span = each.spanFor(range);
        if (span.empty()) {
            continue;
        }
        // Ids and seats stay, and with them the peers' colours.
        clip.introduce(
            {.id = id, .seat = each.seat, .label = redactor.about(each.hello, each.label)},
            each.predecessor);
        copyExcerpt(*store_.file, id, span, redactor, clip);
        for (const ClockReading& reading : each.clock) {
            clip.passageFor(id);
            clip.keep(id, reading);
        }
        clip.leave(id);
    }
    clip.stop(true);
    if (const std::string trouble = clip.status().trouble; !trouble.empty()) {
        throw Trouble(trouble);
    }
    return {clip.writer().file()};
}

Result<Capture> Clipper::write(Capture capture, TimeSpan range, const ClipOptions& options,
                               const fs::path& file) const {
    if (!store_.file) {
        return badInput("the run is not being recorded, so there is nothing to clip");
    }
    if (std::error_code ignored; fs::equivalent(file, store_.file->name(), ignored)) {
        return badInput("cannot write {}: it is the recording itself. Name another file",
                        file.string());
    }
    SEEDSCOPE_TRY(kept, cutTo(available_, range));
    if (store_.flush) {
        store_.flush();
    }
    Redactor redactor = redactorFor(kept, options.discretion);
    std::optional<Draft> streams;
    SEEDSCOPE_TRY(clip, attempt("clip into", file, [&] {
                      return copyStreams(kept, redactor, streams.emplace(file).path());
                  }));

    const std::string trigger = capture.incident ? capture.incident->trigger : "";
    capture.incident = describe(kept, redactor);
    capture.incident->trigger = redactor.text(trigger);
    for (auto& [key, value] : capture.view.settings) {
        value = key.starts_with(namingSetting) ? redactor.name(value) : value;
    }
    const bool mayTell = redactor.hasChanged() || !options.discretion.peerNames;
    SEEDSCOPE_TRY(trace, openPart(clip));
    for (const Finding& own : diagnose(*trace).findings) {
        capture.incident->ownFindings.push_back(
            {infoOf(own.cause).name, own.peerName, {}, own.from, own.to, own.summary});
    }
    if (showsRun(capture.view) && (capture.screenshot.empty() || mayTell)) {
        capture.screenshot = options.illustrate ? options.illustrate(*trace, capture.view) : "";
    }
    capture.note = redactor.text(capture.note);
    SEEDSCOPE_CHECK(writeCapture(capture, file, streams->path()));
    return readCapture(file);
}

} // namespace seedscope

// What the workspace puts into a capture, and how it shows one again.
#include "app/studio/debug/debug_workspace.h"

#include "app/studio/capture/draft.h"
#include "app/studio/debug/side_tabs.h"
#include "app/studio/debug/stage_picker.h"
#include "app/studio/debug/time_pane.h"
#include "app/studio/debug/world_pane.h"
#include "netdebug/incident/clipper.h"
#include "widgets/inspect/hit_pane.h"
#include "widgets/world/snapshot.h"

#include <QScopedValueRollback>

namespace seedscope {

void DebugWorkspace::clipRange() {
    const QScopedValueRollback clipping(clipsLoop_, true);
    emit wantsCapture();
}

void DebugWorkspace::addTo(CaptureDraft& draft, bool isCurrent) {
    catchUp(0); // Out of sight, the cursor has stood still.
    if (!stage_) {
        return;
    }
    // The loop around a finding is often too short to diagnose it again, so it must be asked for.
    const std::optional<TimeRange> range =
        clipsLoop_ || !time_->loopsEvidence() ? transport().loop() : std::nullopt;
    if (isCurrent) {
        if (range && !range->contains(transport().cursor())) {
            time_->goTo(range->middle());
        }
        sceneTime_.reset();
        showScene();
        time_->refresh();
        const std::string workspace = draft.capture.view.workspace;
        draft.capture.view = viewToCapture();
        draft.capture.view.workspace = workspace;
        if (!world_->canvas().isFitted()) {
            // So that the screenshot is rounded to the last bit as the opened capture will be.
            world_->canvas().restoreView(*draft.capture.view.shown);
        }
    }
    if (session_.store().file) {
        draft.streams = offerStreams(range);
    }
}

StreamOffer DebugWorkspace::offerStreams(std::optional<TimeRange> range) const {
    const auto clipper =
        std::make_shared<Clipper>(session_.trace(), session_.monitor(), session_.store(),
                                  time_->placedPeers().front().peer->id);
    clipper->setFindings(session_.findings(), session_.monitor().rules());
    const double now = transport().cursor();
    const auto spanFor = [range, now](const StreamChoices& choices) {
        return range ? TimeSpan{range->from, range->to} : TimeSpan{now - choices.seconds, now};
    };
    const auto discretionFor = [token =
                                    session_.hub().access().token](const StreamChoices& choices) {
        return Discretion{choices.peerNames, token};
    };
    return {
        .secondsAvailable = range ? range->length() : now - transport().extent().from,
        .hasRange = range.has_value(),
        .describe =
            [=](const StreamChoices& choices) {
                return clipper->describe(spanFor(choices), discretionFor(choices));
            },
        .write =
            [=](Capture capture, const StreamChoices& choices, const std::filesystem::path& file) {
                const ClipOptions options{discretionFor(choices),
                                          capture.screenshot.empty() ? nullptr : drawView};
                return clipper->write(std::move(capture), spanFor(choices), options, file);
            }};
}

CapturedView DebugWorkspace::viewToCapture() const {
    SavedView saved = world_->save();
    saved.t = transport().cursor();
    saved.request.space = stage_->space;
    saved.request.server = stage_->server;
    if (const Finding* finding = findingNumbered(chosenFinding_)) {
        saved.finding = {finding->cause, finding->peer};
        saved.emphasised = finding->entities;
    }
    return saved.captured();
}

bool DebugWorkspace::showCapture(const Capture& capture, const QString& file) {
    if (!capture.incident) {
        return false;
    }
    session_.open({file}, std::make_shared<const Capture>(capture));
    showPanels();
    return true;
}

void DebugWorkspace::showCapturedMoment() {
    dropFinding();
    side_->setCurrentIndex(SideTabs::Findings);
    if (!captured_) {
        time_->goTo(session_.capture()->incident->to);
        return;
    }
    picker_->choose({captured_->request.space, captured_->request.server});
    showStage();
    chooseView(captured_->request.view);
    time_->goTo(captured_->t);
    world_->restore(*captured_);
    showScene();
    // The diagnosis has yet to run, and will bring the finding's card.
    const QScopedValueRollback stillUntouched(untouched_);
    select(captured_->highlights().selected);
    world_->emphasise(captured_->emphasised,
                      captured_->finding
                          ? QString::fromStdString(infoOf(captured_->finding->first).title)
                          : QString());
    world_->restore(*captured_); // Selecting may have moved the camera.
}

void DebugWorkspace::showCapturedEvidence() {
    if (!captured_) {
        return;
    }
    for (const Finding& finding : session_.findings()) {
        if (std::pair(finding.cause, finding.peer) == captured_->finding) {
            chosenFinding_ = finding.number;
            side_->chooseFinding(finding.number);
            time_->setChosenFinding(finding.number);
        }
    }
    for (const ClaimedHit& hit :
         hitsIn(session_.trace(), session_.monitor(), stage_->space, stage_->server)) {
        if (hit.review.id == captured_->hit) {
            side_->hits().select(hit);
            world_->showHit(hit);
            world_->restore(*captured_);
        }
    }
}

void DebugWorkspace::useCapturedAlignments(SceneRequest& request) const {
    if (!captured_ || Stage{captured_->request.space, captured_->request.server} != stage_) {
        return;
    }
    for (const auto& [peer, alignment] : captured_->request.alignments) {
        const Comparison* pair = session_.monitor().comparison(peer, stage_->space, stage_->server);
        if (transport().cursor() == captured_->t || pair == nullptr || !pair->aligner.fitted()) {
            request.alignments[peer] = alignment;
        }
    }
}

} // namespace seedscope

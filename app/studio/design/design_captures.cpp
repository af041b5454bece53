#include "app/studio/design/design_workspace.h"

#include "app/studio/capture/draft.h"
#include "app/studio/design/capture_card.h"
#include "app/studio/design/metrics_view.h"
#include "app/studio/design/place_pin.h"
#include "app/studio/design/result_view.h"
#include "app/studio/design/seed_strip.h"
#include "app/studio/design/step_bar.h"
#include "app/studio/design/text_view.h"
#include "app/studio/rooms/room_editor.h"
#include "genlib/core/text.h"
#include "widgets/chrome/banner.h"

#include <QAction>

// What the Design workspace puts into a capture, and how it shows one.
namespace seedscope {
namespace {

const char* const workspaceName = "design";
const char* const stepKey = "step";
const char* const roomKey = "room";

/// Also one that cannot be prepared: files that do not load are worth a report too.
Result<CapturedSeed> captureRecipe(const Recipe& recipe) {
    AssetCache assets;
    const Result<Plan> plan = Plan::prepare(recipe, assets, ChangedAssets::Warn);
    if (plan) {
        return captureSeed(*plan);
    }
    CapturedSeed seed = {.recipe = recipe, .failure = plan.error().message};
    for (const Param& param : recipe.params()) {
        const auto* declared = std::get_if<AssetParam>(&param.type);
        const std::string location = toText(recipe.values.at(param.key));
        if (declared == nullptr || isBundled(location) || recipe.held(param.key)) {
            continue;
        }
        if (Result<AssetFolder> folder = AssetFolder::open(*declared->type, location)) {
            // Decoding reads what the files refer to, up to the first one that is wrong.
            if (const auto asset = declared->type->decode(*folder)) {
                seed.recipe.assetDigests[param.key] = (*asset)->digest;
            }
            for (const std::string& name : folder->names()) {
                folder->read(name);
            }
            seed.recipe.heldAssets[param.key] = folder->takeFiles();
        }
    }
    return seed;
}

std::string settingOf(const CapturedView& view, const char* key) {
    const auto found = view.settings.find(key);
    return found == view.settings.end() ? std::string() : found->second;
}

} // namespace

void DesignWorkspace::connectCaptures() {
    // After the room outlines, so that it is the first to see a click.
    pin_ = new PlacePin(view_);
    connect(pin_, &PlacePin::announced, this, &Workspace::announced);
    connect(card_, &CaptureCard::wantsCaptured, this, [this] {
        const OpenedCapturePointer origin = document_.origin();
        view_->setFocus();
        document_.edit(document_.carriedOver(origin->capture.seed->recipe),
                       tr("Back to the Captured Seed"));
        restoreView(origin->capture);
        requestPreview();
    });
}

void DesignWorkspace::addTo(CaptureDraft& draft, bool isCurrent) {
    draft.makeSeed = [recipe = shownRecipe_.value_or(document_.recipe()), stored = shownCapture_] {
        return stored ? *stored->capture.seed : captureRecipe(recipe);
    };
    if (document_.origin()) {
        draft.expectation = document_.origin()->capture.seed->expectation;
    }
    if (!isCurrent) {
        return;
    }
    CapturedView& view = draft.capture.view;
    view.pin = pin_->place();
    view_->describe(view);
    if (steps_->step() != RunOptions::lastStep) {
        view.settings[stepKey] = std::to_string(steps_->step());
    }
    if (rooms_->isVisible()) {
        view.settings[roomKey] = rooms_->openedRoom();
    }
}

bool DesignWorkspace::mayTurnTo(const Capture& capture) {
    return !capture.seed || files_.mayLeave();
}

bool DesignWorkspace::showCapture(const Capture& capture, const QString& file) {
    if (!capture.seed) {
        return false;
    }
    const auto origin = std::make_shared<OpenedCapture>(capture, file);
    document_.replace({.recipe = origin->capture.seed->recipe, .origin = origin},
                      tr("Open Capture"));
    return true;
}

void DesignWorkspace::followOrigin() {
    const std::pair world(generator_, document_.recipe().seed);
    if (std::exchange(world_, world) != world) {
        pin_->setPlace({});
    }
    card_->setDocument(document_);
    if (std::exchange(origin_, document_.origin()) != document_.origin()) {
        awaitedArea_.reset();
        if (document_.isAsCaptured()) {
            restoreView(origin_->capture);
        }
    }
}

void DesignWorkspace::restoreView(const Capture& capture) {
    // Another workspace's view is of something else.
    const bool isOwn = capture.view.workspace == workspaceName || capture.view.workspace.empty();
    const CapturedView view = isOwn ? capture.view : CapturedView();
    prefersToday_ = false;
    baseline_.reset();
    compare_->setChecked(false);
    pin_->setPlace(view.pin);
    view_->setStored(generator_, nullptr);
    view_->restoreLayers(generator_, view);
    layers_->setRows({});
    const auto step = parseNumber<int>(settingOf(view, stepKey));
    if (step && *step >= 0 && *step < RunOptions::lastStep) {
        steps_->setStep(*step);
    } else {
        steps_->skipToEnd();
    }
    const std::string room = settingOf(view, roomKey);
    const bool showsRoom = !room.empty() && document_.recipe().held(roomSetKey) != nullptr;
    setEditingRooms(showsRoom);
    if (showsRoom) {
        rooms_->openRoom(room);
    }
    job_.cancel(); // what is under way would take the area for its own
    awaitedArea_ = view;
}

void DesignWorkspace::restoreAwaitedArea() {
    if (const std::optional<CapturedView> view = std::exchange(awaitedArea_, {})) {
        layers_->setRows(view_->layerRows());
        view_->restoreArea(*view);
    }
}

void DesignWorkspace::showStored(const CapturedSeed& captured, const StoredResult& stored) {
    const Artifact nothing;
    const Artifact& artifact = stored.picture ? stored.picture->artifact() : nothing;
    view_->setStored(generator_, stored.picture);
    layers_->setRows(view_->layerRows());
    steps_->setSteps({});
    metrics_->setResult(*generator_, artifact);
    card_->setResult(captured.recipe, artifact.metrics);
    text_->setArtifact(artifact);
    recentSeeds_->setCurrent(captured.recipe, std::numeric_limits<double>::infinity());
    finished_ = artifact.metrics.empty() ? nullptr : stored.picture;
    warnings_.clear();
    verdict_->say(Banner::Kind::Error, QString::fromStdString(captured.failure));
    verdict_->setVisible(!captured.failure.empty());
}

void DesignWorkspace::explainStored(const std::optional<StoredResult>& stored) {
    if (!stored) {
        stored_->hide();
        return;
    }
    const auto turn = [this] {
        prefersToday_ = !prefersToday_;
        view_->setFocus();
        requestPreview();
    };
    if (prefersToday_) {
        stored_->say(Banner::Kind::Warning, tr("This is today's result, not the captured one."),
                     {tr("Show the Captured"), turn});
    } else {
        stored_->say(Banner::Kind::Warning,
                     tr("This is the result that the capture holds. %1").arg(stored->reason),
                     stored->runsToday ? Banner::Remedy{tr("Show Today's"), turn}
                                       : Banner::Remedy());
    }
}

} // namespace seedscope

#pragma once

#include "app/studio/design/asset_watcher.h"
#include "app/studio/design/document.h"
#include "app/studio/design/latest_job.h"
#include "app/studio/design/preview.h"
#include "app/studio/design/recipe_draft.h"
#include "app/studio/design/recipe_files.h"
#include "app/studio/design/stored_result.h"
#include "app/studio/workspace.h"

class QSplitter;

namespace seedscope {

class Banner;
class CaptureCard;
class Gallery;
class LayerList;
class MetricsView;
class ParamPanel;
class PlacePin;
class ResultView;
class RoomEditor;
class SeedBar;
class SeedStrip;
class StepBar;
class TextView;

/// Tunes one recipe. An edit goes to the document, the document asks for a preview off the UI
/// thread, and the preview goes to the canvas and the panels.
class DesignWorkspace : public Workspace {
    Q_OBJECT

public:
    DesignWorkspace();
    ~DesignWorkspace() override;

    [[nodiscard]] QString name() const override { return tr("Design"); }
    [[nodiscard]] QList<QMenu*> menus() const override { return menus_; }
    [[nodiscard]] QWidget* toolbar() const override { return toolbar_; }
    bool mayClose() override;
    bool take(const QStringList& files) override;
    void addTo(CaptureDraft& draft, bool isCurrent) override;
    bool mayTurnTo(const Capture& capture) override;
    bool showCapture(const Capture& capture, const QString& file) override;

    /// A file, a link or a generator's name. What is wrong with it is also shown in a banner.
    Result<void> open(const QString& source) { return files_.open(source); }

    /// What the studio was started with has nothing before it to undo to.
    void forgetHistory() { document_.history().clear(); }

    /// Explore works on the same recipe, with the same history.
    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] Document& document() { return document_; }
    [[nodiscard]] RecipeFiles& files() { return files_; }
    [[nodiscard]] AssetCache& assets() { return assets_; }

    /// Regenerates after the files of an asset have changed.
    void reloadAssets();

    /// Whether the canvas has caught up with the document.
    [[nodiscard]] bool isSettled() const { return job_.isIdle(); }

protected:
    bool event(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void layOut();
    void connectEdits();
    void connectRooms();
    void makeMenusAndToolbar();

    void showDocument();
    void setComparing(bool comparing);
    void setEditingRooms(bool editing);

    // design_results.cpp
    void requestPreview();
    void showPreview(const Preview& preview);
    void showFailure(const Error& error);
    void showWarnings(const Plan& plan);

    // design_captures.cpp
    void connectCaptures();
    void followOrigin();
    void restoreView(const Capture& capture);
    void restoreAwaitedArea();
    void showStored(const CapturedSeed& captured, const StoredResult& stored);
    void explainStored(const std::optional<StoredResult>& stored);

    AssetCache assets_;
    Document document_;
    RecipeDraft draft_;
    RecipeFiles files_;
    LatestJob job_;
    const Generator* generator_ = nullptr;
    Range columns_; ///< Of an endless map, those last asked for.
    QString warnings_;
    AssetWatcher watcher_;
    bool differs_ = false; ///< From what the recipe's author saw, which the user has yet to accept.
    PicturePointer finished_; ///< The last whole result.
    std::optional<Recipe> lastGood_;
    PicturePointer baseline_;
    std::optional<Recipe> shownRecipe_; ///< What the canvas shows, which may lag the document.
    OpenedCapturePointer shownCapture_; ///< While the canvas shows its stored result.
    OpenedCapturePointer origin_;       ///< The document's, when it last changed.
    std::pair<const Generator*, Seed> world_; ///< The one that a pinned place lies in.
    std::optional<CapturedView> awaitedArea_;
    bool prefersToday_ = false; ///< To the stored result.
    QAction* compare_ = nullptr;
    QAction* editRooms_ = nullptr;

    Gallery* gallery_;
    LayerList* layers_;
    MetricsView* metrics_;
    ResultView* view_;
    Banner* verdict_; ///< Of the recipe: goes when the recipe is put right.
    Banner* mishap_;  ///< Of opening or saving: stays until it is dismissed or an edit follows.
    Banner* stored_;  ///< Says whose result is shown, while a capture's and today's differ.
    CaptureCard* card_;
    PlacePin* pin_ = nullptr;
    StepBar* steps_;
    SeedStrip* recentSeeds_;
    SeedBar* seed_;
    ParamPanel* params_;
    TextView* text_;
    RoomEditor* rooms_;
    QSplitter* splitter_;
    QWidget* toolbar_;
    QList<QMenu*> menus_;
};

} // namespace seedscope

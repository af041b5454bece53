#pragma once

#include "app/studio/design/asset_watcher.h"
#include "app/studio/design/recipe_files.h"
#include "app/studio/explore/seed_pictures.h"
#include "app/studio/explore/surveyor.h"
#include "app/studio/workspace.h"
#include "widgets/plots/bin_plot.h"

#include <QTimer>

class QBoxLayout;
class QStackedWidget;

namespace seedscope {

class Banner;
class BinCard;
class ComparisonNote;
class DesignWorkspace;
class FailureNote;
class Gallery;
class ParamPanel;
class PlotPane;
class SearchBar;
class Segments;
class SheetPane;
class SurveyBar;

/// Shows what Design's recipe gives over many seeds. The surveyor measures them, a reading of the
/// survey and the user's query is made off the UI thread, and the plots and the sheet paint that.
class ExploreWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit ExploreWorkspace(DesignWorkspace& design);
    ~ExploreWorkspace() override;

    [[nodiscard]] QString name() const override { return tr("Explore"); }
    [[nodiscard]] QList<QMenu*> menus() const override { return menus_; }
    [[nodiscard]] QWidget* toolbar() const override { return toolbar_; }
    bool take(const QStringList& /*files*/) override { return false; }
    void addTo(CaptureDraft& draft, bool isCurrent) override;
    bool showCapture(const Capture& capture, const QString& file) override;

    /// Each takes the widget over.
    void addPage(const QString& title, QWidget* page);
    void addSideSection(const QString& title, QWidget* content);

    /// It lags the document, even in its generator, until the next survey has rows.
    [[nodiscard]] const Survey& survey() const { return surveyor_.survey(); }

    /// What the plots and the sheet show. Null at first.
    [[nodiscard]] const ReadingPointer& reading() const { return reading_; }

    /// The ranges that are brushed on the plots.
    [[nodiscard]] const Goal& brushed() const { return query_.brush; }

    void setBrush(const Goal& brush);
    void setSearch(const QString& expression);

    /// Overlays a file, a link or a generator's name.
    void compareWith(const QString& source);

    /// Whether all that it shows has caught up, and the surveys are done or resting.
    [[nodiscard]] bool isSettled() const;

signals:
    /// `survey()` is another, and begins at row 0 again.
    void surveyRestarted();
    void surveyGrown();
    void brushChanged();
    void readingShown();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void layOut();
    void connectEdits();
    void connectViews();
    void connectSurveys();
    void addTuning();
    void showPage(int index);
    void revealSheet();
    void complain(const QString& message);
    void showDocument();
    void rest();
    void restart();
    void setQuery(SurveyQuery query);
    void noteGrowth();
    void readSoon();
    void read();
    void showReading(const ReadingPointer& reading);
    void openSeed(Seed seed);

    // explore_menus.cpp
    void makeMenusAndToolbar();
    QMenu* makeCompareMenu();

    // explore_sharing.cpp
    void beginComparison(const QString& name, const Generator& generator);
    void pin();
    void endComparison();
    void copyLink(Seed seed);
    void copySeed(Seed seed);
    void askToExport();
    void openFiles(const QStringList& files);

    DesignWorkspace& design_;
    Document& document_;
    RecipeFiles& files_;
    AssetCache assets_; ///< Not Design's, which goes first when the window closes.
    AssetWatcher watcher_;
    Surveyor surveyor_;
    std::unique_ptr<Surveyor> compared_; ///< Null unless two recipes are overlaid.
    QString comparedName_;
    SurveyQuery query_;
    ReadingPointer reading_;
    bool hasGrown_ = false;                ///< Since the last reading was asked for.
    const Generator* generator_ = nullptr; ///< The one that the parameter panel shows.
    LatestJob reader_;
    QThreadPool exports_;
    LatestJob panelJob_;
    SeedPictures examples_;
    QTimer readingDue_;
    QTimer steadyAxes_; ///< Runs while one change follows another, as in a drag.

    Gallery* gallery_;
    ParamPanel* params_;
    Segments* pageSwitch_;
    SearchBar* search_;
    Banner* verdict_; ///< Of the recipe: goes when the recipe is put right.
    Banner* mishap_;  ///< Of something that the user asked for.
    QStackedWidget* pages_;
    PlotPane* plots_;
    SheetPane* sheet_;
    SurveyBar* surveyBar_;
    BinCard* card_;
    FailureNote* failures_ = nullptr;
    ComparisonNote* comparison_ = nullptr;
    QBoxLayout* sections_ = nullptr;
    QAction* listFailed_ = nullptr;
    QAction* pin_ = nullptr;
    QAction* endComparison_ = nullptr;
    QMenu* pageMenu_ = nullptr;
    QStringList pageTitles_;
    QWidget* toolbar_;
    QList<QMenu*> menus_;
};

} // namespace seedscope

#include "app/studio/explore/explore_workspace.h"

#include "app/studio/design/capture_card.h"
#include "app/studio/design/design_workspace.h"
#include "app/studio/design/edits.h"
#include "app/studio/design/gallery.h"
#include "app/studio/explore/bin_card.h"
#include "app/studio/explore/plot_pane.h"
#include "app/studio/explore/search_bar.h"
#include "app/studio/explore/sheet_pane.h"
#include "app/studio/explore/survey_bar.h"
#include "app/studio/explore/survey_notes.h"
#include "app/studio/tuning/goals_panel.h"
#include "app/studio/tuning/study_pane.h"
#include "widgets/chrome/banner.h"
#include "widgets/chrome/controls.h"
#include "widgets/chrome/section.h"
#include "widgets/chrome/segments.h"
#include "widgets/params/param_panel.h"

#include <QAction>
#include <QBoxLayout>
#include <QMenu>
#include <QScrollArea>
#include <QSplitter>
#include <QStackedWidget>

namespace seedscope {
namespace {

constexpr int panelWidth = 300;

/// The first pages are one splitter, with either of its halves or both in sight.
enum class OwnPage { Overview, Plots, Sheet, Count };

/// Only until the recipe changes: then it takes Design's result to judge the expectation.
QWidget* makeCaptureCard(const Document& document) {
    auto* card = new CaptureCard;
    card->hide();
    QObject::connect(&document, &Document::changed, card, [card, &document] {
        document.isAsCaptured() ? card->setDocument(document) : card->hide();
    });
    return card;
}

} // namespace

ExploreWorkspace::ExploreWorkspace(DesignWorkspace& design)
    : design_(design), document_(design.document()), files_(design.files()),
      surveyor_(*document_.recipe().generator), examples_(assets_), gallery_(new Gallery(assets_)),
      params_(new ParamPanel), pageSwitch_(new Segments), search_(new SearchBar(pageSwitch_)),
      verdict_(new Banner), mishap_(new Banner), pages_(new QStackedWidget), plots_(new PlotPane),
      sheet_(new SheetPane(assets_)), surveyBar_(new SurveyBar),
      card_(new BinCard(examples_, this)), toolbar_(new QWidget(this)) {
    makeMenusAndToolbar();
    layOut();
    search_->setGenerator(*document_.recipe().generator);
    setQuery({});
    connectEdits();
    connectViews();
    connectSurveys();
    addTuning();
}

ExploreWorkspace::~ExploreWorkspace() {
    // A field that loses the focus as it goes would commit its text.
    for (const QObject* fields : QObjectList{search_, params_, surveyBar_}) {
        fields->disconnect(this);
    }
    // Their jobs read `assets_`, which goes before the children of a widget do.
    delete gallery_;
    delete sheet_;
}

void ExploreWorkspace::layOut() {
    verdict_->setObjectName("explore.verdict");
    mishap_->setObjectName("explore.mishap");
    auto* halves = new QSplitter(Qt::Vertical);
    halves->setHandleWidth(1);
    halves->setChildrenCollapsible(false);
    halves->addWidget(plots_);
    halves->addWidget(sheet_);
    halves->setSizes({5400, 4600});
    pages_->addWidget(halves);
    for (const QString& title : {tr("Overview"), tr("Plots"), tr("Sheet")}) {
        addPage(title, nullptr);
    }

    auto* header = new QFrame;
    setRole(header, "topBar");
    QBoxLayout* lines = column(header, 6);
    lines->setContentsMargins(8, 6, 8, 7);
    lines->addWidget(search_);
    lines->addWidget(mishap_);
    lines->addWidget(verdict_);
    auto* middle = new QWidget;
    QBoxLayout* stack = column(middle, 0);
    stack->addWidget(header);
    stack->addWidget(pages_, 1);

    failures_ = new FailureNote(listFailed_);
    comparison_ = new ComparisonNote(endComparison_);
    auto* added = new QWidget;
    sections_ = column(added, 12);
    auto* splitter = new QSplitter;
    splitter->setHandleWidth(1);
    splitter->addWidget(sidePanel({gallery_, comparison_, failures_, added}, panelWidth));
    splitter->addWidget(middle);
    splitter->addWidget(sidePanel({makeCaptureCard(document_), params_}, panelWidth));
    splitter->setStretchFactor(1, 1);
    splitter->setCollapsible(1, false);
    splitter->setSizes({panelWidth, 1, panelWidth});
    column(this)->addWidget(splitter);
    setFocusProxy(sheet_);
    setAcceptDrops(true);
}

void ExploreWorkspace::addTuning() {
    auto* goals = new GoalsPanel(document_);
    auto* study = new StudyPane(document_);
    addSideSection(tr("Goals"), goals);
    addPage(tr("Influence"), study);
    connect(this, &ExploreWorkspace::surveyRestarted, study, &StudyPane::restart);
    connect(this, &ExploreWorkspace::surveyGrown, goals,
            [this, goals] { goals->setSurvey(survey()); });
    connect(this, &ExploreWorkspace::brushChanged, goals,
            [this, goals] { goals->setBrushed(brushed()); });
    connect(goals, &GoalsPanel::wantsSearch, this, [this](const QString& expression) {
        setBrush({});
        setSearch(expression);
        revealSheet();
    });
    connect(goals, &GoalsPanel::tookBrush, this, [this] { setBrush({}); });
}

void ExploreWorkspace::addPage(const QString& title, QWidget* page) {
    const auto index = static_cast<int>(pageTitles_.size());
    pageTitles_ << title;
    QAction* action = makeAction(
        this, {"explore.page", plainTitle(title), {}, {Qt::ALT | Qt::Key(Qt::Key_1 + index)}},
        [this, index] { showPage(index); });
    pageMenu_->insertAction(pageMenu_->actions()[index], action);
    pageSwitch_->addSegment(title, action->toolTip());
    if (page != nullptr) {
        pages_->addWidget(page);
    }
}

void ExploreWorkspace::addSideSection(const QString& title, QWidget* content) {
    sections_->addWidget(new Section(title, content));
}

void ExploreWorkspace::showPage(int index) {
    pageSwitch_->setCurrent(index);
    card_->hide();
    plots_->setVisible(index != static_cast<int>(OwnPage::Sheet));
    sheet_->setVisible(index != static_cast<int>(OwnPage::Plots));
    pages_->setCurrentIndex(std::max(0, index - static_cast<int>(OwnPage::Count) + 1));
    setFocusProxy(sheet_->isVisibleTo(this) ? sheet_ : pages_->currentWidget());
    if (isVisible()) {
        setFocus();
    }
}

void ExploreWorkspace::revealSheet() {
    if (sheet_->isHidden() || pages_->currentIndex() != 0) {
        showPage(static_cast<int>(OwnPage::Overview));
    }
}

void ExploreWorkspace::connectEdits() {
    connect(&document_, &Document::changed, this, &ExploreWorkspace::showDocument);
    connect(&watcher_, &AssetWatcher::changed, this, &ExploreWorkspace::showDocument);
    connect(&design_, &QWidget::windowTitleChanged, this, &QWidget::setWindowTitle);
    setWindowTitle(design_.windowTitle());
    connect(&files_, &RecipeFiles::failed, this, [this](const QString& message) {
        if (isVisible()) {
            complain(message);
        }
    });
    connect(params_, &ParamPanel::edited, this,
            [this](const QString& key, const Values& values, int gesture) {
                // Design's panel counts its gestures from 1 too, and the two must not merge.
                constexpr int ownGestures = 1 << 28;
                editValues(document_, key, values, ownGestures + gesture);
            });
    connect(gallery_, &Gallery::chosen, this, [this](const Recipe& preset, const QString& title) {
        choosePreset(document_, files_, *mishap_, preset, title);
    });
}

void ExploreWorkspace::connectViews() {
    connect(pageSwitch_, &Segments::chosen, this, &ExploreWorkspace::showPage);
    connect(search_, &SearchBar::changed, this, [this] {
        query_.search = search_->text().toStdString();
        setQuery(query_);
    });
    connect(sheet_, &SheetPane::queried, this, &ExploreWorkspace::setQuery);
    connect(sheet_, &SheetPane::opened, this, &ExploreWorkspace::openSeed);
    connect(plots_, &PlotPane::opened, this, &ExploreWorkspace::openSeed);
    connect(plots_, &PlotPane::brushed, this, &ExploreWorkspace::setBrush);
    connect(plots_, &PlotPane::pointed, card_, &BinCard::showBin);
    connect(plots_, &PlotPane::axesChosen, this, [this](const std::array<std::string, 2>& keys) {
        query_.axes = keys;
        setQuery(query_);
    });
    connect(plots_, &PlotPane::extremeChosen, this, [this](const std::string& key, bool highest) {
        query_.sort = key;
        query_.descending = highest;
        setQuery(query_);
        revealSheet();
    });
}

void ExploreWorkspace::connectSurveys() {
    readingDue_.setSingleShot(true);
    steadyAxes_.setSingleShot(true);
    steadyAxes_.setInterval(700);
    connect(&readingDue_, &QTimer::timeout, this, &ExploreWorkspace::readSoon);
    connect(&steadyAxes_, &QTimer::timeout, this, &ExploreWorkspace::noteGrowth);
    connect(&surveyor_, &Surveyor::restarted, this, &ExploreWorkspace::restart);
    connect(&surveyor_, &Surveyor::grown, this, [this] {
        surveyBar_->showProgress(surveyor_);
        noteGrowth();
        emit surveyGrown();
    });
    connect(surveyBar_->pauseAction(), &QAction::triggered, this, &ExploreWorkspace::rest);
    connect(surveyBar_, &SurveyBar::refused, this, &ExploreWorkspace::complain);
    connect(surveyBar_, &SurveyBar::seedsChanged, this, [this] {
        if (isVisible() && surveyBar_->isAncestorOf(window()->focusWidget())) {
            setFocus(); // so that the next key is a command
        }
        showDocument();
        if (compared_) {
            compared_->setSeeds(surveyBar_->seeds());
        }
    });
}

void ExploreWorkspace::complain(const QString& message) {
    mishap_->say(Banner::Kind::Error, message);
}

void ExploreWorkspace::showDocument() {
    if (!isVisible()) {
        return;
    }
    const Recipe& recipe = document_.recipe();
    surveyor_.follow(recipe, assets_, surveyBar_->seeds());
    if (std::exchange(generator_, recipe.generator) != recipe.generator) {
        panelJob_.cancel();
        params_->setParams(recipe.params());
    }
    panelJob_.request([this, recipe](const std::stop_token&) {
        return [this, params = panelParams(recipe, assets_)] { params_->setParams(params); };
    });
    mishap_->hide();
    showValues(*params_, recipe);
    gallery_->setCurrent(recipe);
    plots_->setGoals(recipe.goals);
    sheet_->setMarked(recipe.seed);
}

void ExploreWorkspace::rest() {
    const bool resting = !isVisible() || surveyBar_->pauseAction()->isChecked();
    surveyor_.setResting(resting);
    if (compared_) {
        compared_->setResting(resting);
    }
    surveyBar_->showProgress(surveyor_);
}

void ExploreWorkspace::restart() {
    const Result<Plan>& plan = surveyor_.plan();
    watcher_.watch(survey().recipe(), plan ? &*plan : nullptr);
    if (plan) {
        verdict_->hide();
    } else {
        verdict_->say(Banner::Kind::Error, QString::fromStdString(plan.error().message),
                      document_.history().canUndo()
                          ? Banner::Remedy{tr("Undo"), [this] { document_.history().undo(); }}
                          : Banner::Remedy());
    }
    surveyBar_->showProgress(surveyor_);
    steadyAxes_.start();
    search_->setGenerator(survey().generator());
    SurveyQuery query = query_;
    std::erase_if(query.brush,
                  [this](const auto& range) { return !survey().indexOf(range.first); });
    setQuery(query);
    emit surveyRestarted();
    emit surveyGrown();
}

void ExploreWorkspace::setBrush(const Goal& brush) {
    SurveyQuery query = query_;
    query.brush = brush;
    setQuery(query);
}

void ExploreWorkspace::setSearch(const QString& expression) {
    search_->setText(expression);
    revealSheet();
}

void ExploreWorkspace::setQuery(SurveyQuery query) {
    const SurveyQuery before = std::exchange(query_, std::move(query));
    if (query_.search != before.search) {
        search_->setText(QString::fromStdString(query_.search));
    }
    plots_->setBrush(query_.brush);
    sheet_->setQuery(query_, survey().generator());
    listFailed_->setChecked(query_.onlyFailed);
    read();
    if (query_.brush != before.brush) {
        emit brushChanged();
    }
}

void ExploreWorkspace::noteGrowth() {
    hasGrown_ = true;
    readSoon();
}

/// Growth waits its turn, so that reading a large survey takes little from filling it.
void ExploreWorkspace::readSoon() {
    const bool isFilled = surveyor_.isSettled() && (!compared_ || compared_->isSettled());
    if (hasGrown_ && reader_.isIdle() && (isFilled || !readingDue_.isActive())) {
        read();
    }
}

void ExploreWorkspace::read() {
    if (!surveyor_.hasBegun()) {
        return;
    }
    SurveyQuery query = query_;
    if (reading_ && &reading_->survey.generator() == &survey().generator()) {
        holdSteady(query, *reading_, steadyAxes_.isActive());
    }
    hasGrown_ = false;
    const auto compared = compared_ && compared_->survey().size() > 0
                              ? std::optional(compared_->survey())
                              : std::nullopt;
    reader_.request([=, this, survey = survey()](const std::stop_token& stop) {
        QElapsedTimer clock;
        clock.start();
        auto made =
            std::make_shared<const SurveyReading>(readSurvey(survey, compared, query, stop));
        return [this, made, took = static_cast<int>(clock.elapsed())] {
            constexpr int restPerWork = 8;
            readingDue_.start(restPerWork * took);
            showReading(made);
            readSoon();
        };
    });
}

void ExploreWorkspace::showReading(const ReadingPointer& reading) {
    if (!reading_ || !reading->survey.continues(reading_->survey)) {
        examples_.setRecipe(reading->survey.recipe());
    }
    reading_ = reading;
    plots_->setReading(reading);
    sheet_->setReading(reading,
                       static_cast<double>(reading->survey.size()) == surveyor_.seeds().size());
    search_->showRates(reading->rates);
    failures_->setSurvey(reading->survey);
    comparison_->setReading(*reading, comparedName_);
    emit readingShown();
}

void ExploreWorkspace::openSeed(Seed seed) {
    document_.edit(document_.recipe().withSeed(seed), tr("Change Seed"));
    emit design_.wantsAttention();
}

bool ExploreWorkspace::isSettled() const {
    return reading_ && surveyor_.isSettled() && (!compared_ || compared_->isSettled()) &&
           reader_.isIdle() && !hasGrown_ && !steadyAxes_.isActive() && panelJob_.isIdle() &&
           sheet_->isSettled();
}

void ExploreWorkspace::showEvent(QShowEvent* /*event*/) {
    showDocument();
    rest();
}

void ExploreWorkspace::hideEvent(QHideEvent* /*event*/) {
    card_->hide();
    rest();
}

} // namespace seedscope

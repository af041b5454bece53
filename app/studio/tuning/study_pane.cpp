#include "app/studio/tuning/study_pane.h"

#include "app/studio/design/document.h"
#include "app/studio/tuning/influence_list.h"
#include "genlib/core/parallel.h"
#include "genlib/core/pushing.h"
#include "widgets/chrome/controls.h"
#include "widgets/plots/response_plot.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace seedscope {
namespace {

/// Every parameter gets the first two, and the plotted one the last.
constexpr std::array passes = {StudySize{5, 12}, StudySize{5, 96}, StudySize{21, 300}};

/// One that a goal is about; else one that no parameter simply sets, as one does the rooms' count.
int firstMetricOf(const Recipe& recipe) {
    const auto interest = [&recipe](const Metric& metric) {
        const auto isAbout = [&metric](const auto& goal) {
            return goal.second.contains(metric.key);
        };
        return std::pair(std::ranges::any_of(recipe.goals, isAbout),
                         !recipe.generator->param(metric.key));
    };
    const std::vector<Metric>& metrics = recipe.generator->metrics;
    return static_cast<int>(std::ranges::max_element(metrics, {}, interest) - metrics.begin());
}

bool mostlyFails(const Response& response) {
    return std::ranges::all_of(response.settings, [&](const Response::Setting& setting) {
        return 2 * setting.failed >= response.seeds;
    });
}

} // namespace

StudyPane::StudyPane(Document& document)
    : document_(document), metric_(new QComboBox), ranking_(new InfluenceList),
      plot_(new ResponsePlot), caption_(confinedLabel("advice")) {
    metric_->setObjectName("study.metric");
    metric_->setAccessibleName(tr("Metric"));
    metric_->setMaxVisibleItems(24);
    auto* side = new QWidget;
    side->setFixedWidth(250);
    QBoxLayout* list = column(side, 6);
    list->addWidget(plainLabel(tr("What moves"), "muted"));
    list->addWidget(metric_);
    list->addWidget(ranking_, 1);
    QBoxLayout* graph = column(nullptr, 8);
    graph->addWidget(plot_, 1);
    graph->addWidget(caption_);
    QBoxLayout* both = row(this, 14);
    both->setContentsMargins(14, 12, 14, 12);
    both->addWidget(side);
    both->addLayout(graph, 1);

    const auto turn = [this] {
        showFindings();
        studyNext();
    };
    connect(metric_, &QComboBox::activated, this, turn);
    connect(ranking_, &InfluenceList::chosen, this, [this, turn] {
        chosenKey_ = ranking_->currentKey();
        turn();
    });
    connect(plot_, &ResponsePlot::chosen, this, &StudyPane::use);
    connect(&document_, &Document::changed, this, [this] {
        if (document_.recipe().generator != generator_) {
            restart();
        } else if (isVisible()) {
            showFindings(); // its goals may have moved
        }
    });
}

void StudyPane::restart() {
    stale_ = true;
    if (isVisible()) {
        takeUpRecipe();
    }
}

void StudyPane::showEvent(QShowEvent*) {
    if (stale_) {
        takeUpRecipe();
    } else {
        showFindings();
        studyNext();
    }
}

void StudyPane::hideEvent(QHideEvent*) {
    job_.cancel();
}

void StudyPane::takeUpRecipe() {
    const Recipe& recipe = document_.recipe();
    if (std::exchange(generator_, recipe.generator) != recipe.generator) {
        subjects_.clear();
        chosenKey_.clear();
        metric_->clear();
        for (const Metric& metric : generator_->metrics) {
            metric_->addItem(QString::fromStdString(metric.label));
        }
        metric_->setCurrentIndex(firstMetricOf(recipe));
    }
    std::vector<Subject> subjects;
    for (const Knob& knob : knobsOf(recipe, assets_)) {
        const Subject* earlier = subjectOf(knob.param().key);
        subjects.push_back({knob, earlier != nullptr ? earlier->response : std::nullopt});
    }
    subjects_ = std::move(subjects);
    stale_ = false;
    showFindings();
    studyNext();
}

StudyPane::Subject* StudyPane::subjectOf(const std::string& key) {
    const auto found = std::ranges::find(
        subjects_, key, [](const Subject& subject) { return subject.knob.param().key; });
    return found == subjects_.end() ? nullptr : &*found;
}

void StudyPane::studyNext() {
    job_.cancel();
    Subject* plotted = subjectOf(ranking_->currentKey());
    if (plotted == nullptr) {
        return;
    }
    Subject* next = &*std::ranges::min_element(subjects_, {}, &Subject::passes);
    // The plot is finished first once it is clear what it should show.
    if (plotted->passes < passes.size() && (!chosenKey_.empty() || next->passes > 0)) {
        next = plotted;
    } else if (next->passes + 1 >= passes.size()) {
        return;
    }
    job_.request([this, recipe = document_.recipe(), knob = next->knob,
                  pass = next->passes](const std::stop_token& stop) {
        const Workbench bench{assets_, availableThreads(), stop};
        return [this, pass, response = study(recipe, knob, passes[pass], bench)] {
            if (Subject* subject = response ? subjectOf(response->knob.param().key) : nullptr) {
                subject->response = *response;
                subject->passes = pass + 1;
                showFindings();
                studyNext();
            }
        };
    });
}

void StudyPane::showFindings() {
    const auto index = static_cast<std::size_t>(metric_->currentIndex());
    const Metric& metric = generator_->metrics[index];
    std::vector<InfluenceList::Entry> entries;
    entries.reserve(subjects_.size());
    for (const auto& [knob, response, done] : subjects_) {
        entries.push_back({knob.param(),
                           response ? std::optional(influenceOf(*response, index)) : std::nullopt,
                           response && mostlyFails(*response)});
    }
    ranking_->setEntries(std::move(entries), metric, chosenKey_);

    const Subject* plotted = subjectOf(ranking_->currentKey());
    if (plotted == nullptr || !plotted->response) {
        plot_->setContent({});
        caption_->setText(tr("Trying each parameter across its slider…"));
        return;
    }
    const Response& response = *plotted->response;
    const Recipe& recipe = document_.recipe();
    ResponsePlot::Content content{response, metric, index,
                                  response.knob.stopOf(response.knob.valueIn(recipe.values))};
    for (const auto& [name, goal] : recipe.goals) {
        if (const auto target = goal.find(metric.key); target != goal.end()) {
            content.targets.push_back(target->second);
        }
    }
    const bool fails = std::ranges::any_of(response.settings, &Response::Setting::failed);
    caption_->setText(
        tr("The mean of %1 seeds at each setting, with the middle half and nine tenths of "
           "them around it. Click to use a setting.")
            .arg(response.seeds) +
        (content.targets.empty() ? "" : tr(" The dotted zone is a goal's.")) +
        (fails ? tr(" Seeds fail where a × stands.") : ""));
    plot_->setContent(std::move(content));
}

void StudyPane::use(int stop) {
    if (const auto& content = plot_->content()) {
        const Knob knob = content->response.knob;
        chosenKey_ = knob.param().key;
        Recipe recipe = document_.recipe();
        setPushing(recipe.values, knob.param(), knob.at(stop), recipe.generator->params);
        document_.edit(std::move(recipe),
                       tr("Change %1").arg(QString::fromStdString(knob.param().label)));
    }
}

} // namespace seedscope

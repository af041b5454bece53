#include "app/studio/explore/explore_workspace.h"

#include "app/studio/capture/draft.h"
#include "app/studio/explore/survey_bar.h"
#include "genlib/core/files.h"
#include "genlib/explore/goal.h"
#include "genlib/formats/link.h"
#include "genlib/formats/source.h"
#include "genlib/formats/sweep_csv.h"
#include "widgets/chrome/banner.h"
#include "widgets/chrome/segments.h"
#include "widgets/plots/metric_text.h"

#include <QAction>
#include <QClipboard>
#include <QDropEvent>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>

#include <ostream>

// What comes into Explore and goes out of it: other recipes, links, tables and captures.
namespace seedscope {
namespace {

constexpr std::string_view workspaceName = "explore";
constexpr std::string_view brushPrefix = "explore.brush.";

void writeRows(std::ostream& table, const SurveyReading& reading) {
    const Survey& survey = reading.survey;
    table << csvHeader(survey.generator());
    for (const std::uint32_t index : reading.rows) {
        const auto [seed, metrics] = survey.at(index);
        SweepRow row{seed, std::vector(metrics.begin(), metrics.end())};
        if (metrics.empty()) {
            row.metrics = unmet("{}", survey.reasonAt(index));
        }
        std::string line;
        appendCsvRow(line, row, survey.generator());
        table << line;
    }
}

} // namespace

void ExploreWorkspace::beginComparison(const QString& name, const Generator& generator) {
    compared_ = std::make_unique<Surveyor>(generator);
    comparedName_ = name;
    endComparison_->setEnabled(true);
    readingDue_.stop();
    rest();
    connect(compared_.get(), &Surveyor::grown, this, &ExploreWorkspace::noteGrowth);
    connect(compared_.get(), &Surveyor::restarted, this, &ExploreWorkspace::noteGrowth);
    const auto check = [this] {
        if (!compared_ || !compared_->hasBegun()) {
            return;
        }
        if (const Result<Plan>& plan = compared_->plan(); !plan) {
            complain(tr("Cannot compare with %1: %2")
                         .arg(comparedName_, QString::fromStdString(plan.error().message)));
            endComparison();
        }
    };
    // Queued, since it may end the surveyor that sent it.
    connect(compared_.get(), &Surveyor::restarted, this, check, Qt::QueuedConnection);
}

void ExploreWorkspace::pin() {
    if (surveyor_.plan()) {
        beginComparison(tr("The baseline"), survey().generator());
        compared_->adopt(surveyor_);
    } else {
        pin_->setChecked(false);
    }
}

void ExploreWorkspace::compareWith(const QString& source) {
    const Result<Recipe> recipe = openSource(source.toStdString());
    if (!recipe) {
        complain(QString::fromStdString(recipe.error().message));
        return;
    }
    mishap_->hide();
    pin_->setChecked(false);
    beginComparison(isLink(source.toStdString()) ? tr("The link") : QFileInfo(source).fileName(),
                    *recipe->generator);
    compared_->follow(*recipe, assets_, surveyBar_->seeds());
}

void ExploreWorkspace::endComparison() {
    compared_.reset();
    pin_->setChecked(false);
    endComparison_->setEnabled(false);
    read();
}

void ExploreWorkspace::copyLink(Seed seed) {
    const std::string link = toLink(reading_->survey.recipe().withSeed(seed));
    QGuiApplication::clipboard()->setText(QString::fromStdString(link));
    emit announced(tr("Copied %1").arg(QString::fromStdString(link)));
}

void ExploreWorkspace::copySeed(Seed seed) {
    QGuiApplication::clipboard()->setText(QString::number(seed));
    emit announced(tr("Copied %1").arg(seed));
}

void ExploreWorkspace::askToExport() {
    const ReadingPointer shown = reading_;
    if (!shown) {
        return;
    }
    QFileDialog dialog(this, tr("Export Seeds"), QFileInfo(document_.file()).path(), "*.csv");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("csv");
    dialog.selectFile(QString::fromStdString(shown->survey.generator().name + "-seeds.csv"));
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    exports_.start([this, shown, file = dialog.selectedFiles().value(0)] {
        const Result<void> written =
            writeFile(file.toStdString(), [&](std::ostream& table) { writeRows(table, *shown); });
        QMetaObject::invokeMethod(this, [=, this] {
            if (written) {
                emit announced(tr("Exported %1 seeds to %2")
                                   .arg(countText(shown->rows.size()), QFileInfo(file).fileName()));
            } else {
                complain(QString::fromStdString(written.error().message));
            }
        });
    });
}

/// A recipe opens here. Anything else goes to the workspace that is for it.
void ExploreWorkspace::openFiles(const QStringList& files) {
    if (std::ranges::any_of(files, isRecording)) {
        emit handedOn(files);
    } else if (!files.empty()) {
        files_.open(files.front());
    }
}

void ExploreWorkspace::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasText());
}

void ExploreWorkspace::dropEvent(QDropEvent* event) {
    const QStringList files = filesOf(*event->mimeData());
    openFiles(files.empty() ? QStringList(event->mimeData()->text()) : files);
}

void ExploreWorkspace::addTo(CaptureDraft& draft, bool isCurrent) {
    if (!isCurrent) {
        return;
    }
    CapturedView& view = draft.capture.view;
    view.workspace = workspaceName;
    const SeedRange seeds = surveyBar_->seeds();
    const auto axes = reading_ ? axisKeysOf(*reading_) : query_.axes;
    view.settings.insert({{"explore.page", pageTitles_[pageSwitch_->current()].toStdString()},
                          {"explore.seeds", fmt::format("{}..{}", seeds.first, seeds.last)},
                          {"explore.search", query_.search},
                          {"explore.sort", query_.sort},
                          {"explore.order", query_.descending ? "down" : "up"},
                          {"explore.list", query_.onlyFailed ? "failed" : "all"},
                          {"explore.across", axes[0]},
                          {"explore.up", axes[1]}});
    for (const auto& [key, range] : query_.brush) {
        view.settings[std::string(brushPrefix) + key] = toText(range);
    }
}

bool ExploreWorkspace::showCapture(const Capture& capture, const QString& /*file*/) {
    if (capture.view.workspace != workspaceName) {
        return false;
    }
    std::map<std::string, std::string> settings = capture.view.settings;
    SurveyQuery query{.search = settings["explore.search"],
                      .onlyFailed = settings["explore.list"] == "failed",
                      .sort = settings["explore.sort"],
                      .descending = settings["explore.order"] == "down",
                      .axes = {settings["explore.across"], settings["explore.up"]}};
    for (const auto& [name, text] : settings) {
        if (const Result<Range> range = parseTargetRange(text);
            range && name.starts_with(brushPrefix)) {
            query.brush[name.substr(brushPrefix.size())] = *range;
        }
    }
    surveyBar_->setSeeds(parseSurveyRange(settings["explore.seeds"]).value_or(surveyBar_->seeds()));
    const qsizetype page = pageTitles_.indexOf(QString::fromStdString(settings["explore.page"]));
    showPage(std::max(0, static_cast<int>(page)));
    endComparison();
    setQuery(query);
    return true;
}

} // namespace seedscope

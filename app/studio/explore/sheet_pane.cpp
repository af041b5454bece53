#include "app/studio/explore/sheet_pane.h"

#include "widgets/chrome/controls.h"
#include "widgets/plots/metric_text.h"
#include "widgets/sheet/contact_sheet.h"
#include "widgets/theme/icons.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSettings>
#include <QSlider>
#include <QToolButton>

namespace seedscope {
namespace {

const char* const sizeKey = "explore/pictureWidth";
constexpr int sizeStep = 24;

QString labelOf(const Metric& metric) {
    return QString::fromStdString(metric.label);
}

bool isFiltered(const SurveyQuery& query) {
    return !query.brush.empty() || !query.search.empty() || query.onlyFailed;
}

} // namespace

SheetPane::SheetPane(AssetCache& assets)
    : pictures_(assets), sheet_(new ContactSheet([this](int index) { return cellAt(index); })),
      count_(plainLabel({}, "muted")), order_(new QComboBox), size_(new QSlider(Qt::Horizontal)),
      filters_(new QWidget), chipRow_(row()) {
    makeActions();
    layOut();
    connect(&pictures_, &SeedPictures::arrived, sheet_->viewport(), qOverload<>(&QWidget::update));
    connect(sheet_, &ContactSheet::painted, this, &SheetPane::wantPictures);
    connect(sheet_, &ContactSheet::menuRequested, this, &SheetPane::menuRequested);
    connect(sheet_, &ContactSheet::activated, this,
            [this](int index) { emit opened(reading_->survey.at(reading_->rows[index]).seed); });
    connect(sheet_, &ContactSheet::zoomRequested, this,
            [this](int steps) { size_->setValue(size_->value() + steps * sizeStep); });
    connect(order_, &QComboBox::activated, this, [this] {
        change([this](SurveyQuery& query) {
            query.sort = order_->currentData().toString().toStdString();
            query.descending = !query.sort.empty();
        });
    });
    size_->setRange(ContactSheet::smallestPicture, ContactSheet::largestPicture);
    size_->setValue(QSettings().value(sizeKey, 104).toInt());
    sheet_->setPictureWidth(size_->value());
    connect(size_, &QSlider::valueChanged, this, [this](int width) {
        sheet_->setPictureWidth(width);
        QSettings().setValue(sizeKey, width);
    });
    setFocusProxy(sheet_);
}

void SheetPane::makeActions() {
    const auto action = [this](const ActionSpec& spec, void (*edit)(SurveyQuery&)) {
        return makeAction(this, spec, [this, edit] { change(edit); });
    };
    reverse_ = action({"sheet.reverse", tr("Reverse the Order"), {}, {Qt::Key_R}},
                      [](SurveyQuery& query) { query.descending = !query.descending; });
    outliers_ =
        action({"sheet.outliers", tr("Outliers"), "outliers", {Qt::Key_O}}, [](SurveyQuery& query) {
            query.descending = query.sort != SurveyQuery::byOddness;
            query.sort = query.descending ? SurveyQuery::byOddness : "";
        });
    outliers_->setCheckable(true);
    outliers_->setStatusTip(
        tr("Puts first the seeds that lie furthest from the mean of any metric."));
    clear_ =
        action({"sheet.clear", tr("Clear Filters"), {}, {Qt::Key_Escape}}, [](SurveyQuery& query) {
            query.brush.clear();
            query.search.clear();
            query.onlyFailed = false;
        });
    const auto zoom = [this](const ActionSpec& spec, int steps) {
        return makeAction(this, spec, [this, steps] { emit sheet_->zoomRequested(steps); });
    };
    zooms_ = {
        zoom({"sheet.larger", tr("Larger Pictures"), "zoom-in", {Qt::Key_Plus, Qt::Key_Equal}}, 1),
        zoom({"sheet.smaller", tr("Smaller Pictures"), "zoom-out", {Qt::Key_Minus}}, -1)};
}

void SheetPane::layOut() {
    count_->setObjectName("sheet.count");
    count_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    order_->setObjectName("sheet.order");
    order_->setFixedWidth(156);
    order_->setMaxVisibleItems(24);
    size_->setObjectName("sheet.size");
    size_->setToolTip(tr("Size of the pictures (+ and −)"));
    size_->setFixedWidth(72);
    QBoxLayout* controls = row();
    controls->addWidget(count_, 1);
    controls->addWidget(toolButton(outliers_, Qt::ToolButtonTextBesideIcon));
    controls->addSpacing(6);
    controls->addWidget(plainLabel(tr("Sort by"), "muted"));
    controls->addWidget(order_);
    controls->addWidget(toolButton(reverse_));
    controls->addSpacing(6);
    controls->addWidget(size_);

    QToolButton* clear = toolButton(clear_, Qt::ToolButtonTextOnly);
    setRole(clear, "extreme");
    QBoxLayout* filters = row(filters_);
    filters->addLayout(chipRow_);
    filters->addWidget(clear);
    filters->addStretch();
    filters_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* header = new QFrame;
    setRole(header, "topBar");
    QBoxLayout* lines = column(header);
    lines->setContentsMargins(10, 4, 10, 5);
    lines->addLayout(controls);
    lines->addWidget(filters_);
    QBoxLayout* layout = column(this, 0);
    layout->addWidget(header);
    layout->addWidget(sheet_, 1);
}

void SheetPane::change(const std::function<void(SurveyQuery&)>& edit) {
    SurveyQuery query = query_;
    edit(query);
    emit queried(query);
}

void SheetPane::setQuery(const SurveyQuery& query, const Generator& generator) {
    query_ = query;
    if (std::exchange(generator_, &generator) != &generator) {
        order_->clear();
        order_->addItem(tr("Seed"), QString());
        order_->addItem(tr("How unusual"),
                        QString::fromStdString(std::string(SurveyQuery::byOddness)));
        order_->insertSeparator(2);
        for (const Metric& metric : generator.metrics) {
            order_->addItem(labelOf(metric), QString::fromStdString(metric.key));
        }
    }
    order_->setCurrentIndex(std::max(0, order_->findData(QString::fromStdString(query.sort))));
    reverse_->setIcon(themedIcon(query.descending ? "sort-down" : "sort-up"));
    outliers_->setChecked(query.sort == SurveyQuery::byOddness);
    clear_->setEnabled(isFiltered(query));
    showChips();
}

void SheetPane::showChips() {
    std::vector<std::pair<std::string, QString>> filters;
    for (const Metric& metric : generator_->metrics) {
        if (const auto range = query_.brush.find(metric.key); range != query_.brush.end()) {
            filters.emplace_back(metric.key,
                                 labelOf(metric) + ' ' + rangeText(metric, range->second));
        }
    }
    if (query_.onlyFailed) {
        filters.emplace_back("failed", tr("Failed seeds"));
    }
    while (chips_.size() < filters.size()) {
        QToolButton* chip = chips_.emplace_back(new QToolButton);
        setRole(chip, "chip");
        chip->setToolTip(tr("Remove this filter"));
        chip->setMinimumWidth(40);
        chipRow_->addWidget(chip);
        connect(chip, &QToolButton::clicked, this, [this, chip] {
            change([key = chip->objectName().section('.', 1).toStdString()](SurveyQuery& query) {
                query.onlyFailed = query.brush.erase(key) > 0 && query.onlyFailed;
            });
        });
    }
    for (std::size_t i = 0; i < chips_.size(); ++i) {
        const bool isUsed = i < filters.size();
        chips_[i]->setVisible(isUsed);
        chips_[i]->setObjectName(isUsed ? QString::fromStdString("chip." + filters[i].first) : "");
        chips_[i]->setText(isUsed ? plainTitle(filters[i].second) + "  ×" : "");
    }
    filters_->setVisible(!filters.empty());
}

void SheetPane::setReading(const ReadingPointer& reading, bool isWhole) {
    const ReadingPointer before = std::exchange(reading_, reading);
    const Survey& survey = reading->survey;
    if (!before || !survey.continues(before->survey)) {
        pictures_.setRecipe(survey.recipe());
    }
    sheet_->setCount(static_cast<int>(reading->rows.size()));
    const auto listing = [](const SurveyQuery& query) {
        return std::tie(query.brush, query.search, query.onlyFailed, query.sort, query.descending);
    };
    if (before && (listing(before->query) != listing(reading->query) ||
                   &before->survey.generator() != &survey.generator())) {
        sheet_->setCurrent(0);
    }
    const QString all =
        countText(survey.size()) + (survey.size() == 1 ? tr(" seed") : tr(" seeds"));
    count_->setText(reading->rows.size() == survey.size()
                        ? all
                        : tr("%1 of %2").arg(countText(reading->rows.size()), all));
    if (survey.size() == 0) {
        sheet_->setPlaceholder(tr("Seeds appear here once the recipe can run."));
    } else if (isWhole) {
        sheet_->setPlaceholder(tr("None of these %1 passes the filters.\nLoosen one, try more "
                                  "seeds, or press Esc to clear them.")
                                   .arg(all));
    } else {
        sheet_->setPlaceholder(tr("None of the first %1 passes the filters.").arg(all));
    }
}

void SheetPane::setMarked(Seed seed) {
    marked_ = seed;
    sheet_->viewport()->update();
}

std::optional<Seed> SheetPane::currentSeed() const {
    return sheet_->count() == 0
               ? std::nullopt
               : std::optional(reading_->survey.at(reading_->rows[sheet_->current()]).seed);
}

void SheetPane::wantPictures(int first, int count) {
    QList<Seed> seeds;
    for (int index = first; index < first + count; ++index) {
        if (const Measured at = reading_->survey.at(reading_->rows[index]); !at.metrics.empty()) {
            seeds << at.seed;
        }
    }
    pictures_.want(seeds, sheet_->pictureSize() * devicePixelRatioF());
}

SheetCell SheetPane::cellAt(int index) const {
    const Survey& survey = reading_->survey;
    const std::vector<Metric>& metrics = survey.generator().metrics;
    const std::uint32_t row = reading_->rows[index];
    const Measured measured = survey.at(row);
    SheetCell cell{.title = QString::number(measured.seed), .isMarked = measured.seed == marked_};
    if (measured.metrics.empty()) {
        cell.value = tr("failed");
        cell.failure = QString::fromStdString(std::string(survey.reasonAt(row)));
        cell.tip = [failure = cell.failure] { return plainTip(failure); };
        return cell;
    }
    cell.image = pictures_.of(measured.seed);
    const auto valueOf = [&metrics, measured](std::size_t metric, int digits) {
        return valueText(metrics[metric], measured.metrics[metric], digits);
    };
    if (const auto sorted = survey.indexOf(reading_->query.sort)) {
        cell.value = valueOf(*sorted, 4);
    } else if (reading_->query.sort == SurveyQuery::byOddness) {
        const std::size_t odd = oddestMetric(*reading_, measured).metric;
        cell.badge = labelOf(metrics[odd]) +
                     (measured.metrics[odd] < survey.metrics()[odd].mean ? " ↓" : " ↑");
        cell.value = valueOf(odd, 4);
    }
    cell.tip = [&metrics, valueOf, title = cell.title] {
        QString tip = tr("<b>Seed %1</b><table>").arg(title);
        for (std::size_t i = 0; i < metrics.size(); ++i) {
            tip += QString("<tr><td>%1&nbsp;&nbsp;</td><td align=right>%2</td></tr>")
                       .arg(labelOf(metrics[i]).toHtmlEscaped(), valueOf(i, 4));
        }
        return tip + "</table>";
    };
    return cell;
}

} // namespace seedscope

#include "app/studio/explore/search_bar.h"

#include "genlib/explore/blocker.h"
#include "widgets/chrome/controls.h"
#include "widgets/plots/metric_text.h"
#include "widgets/theme/icons.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QCompleter>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QRegularExpression>
#include <QStringListModel>

namespace seedscope {
namespace {

constexpr std::size_t mostGauges = 6;
constexpr int gaugeSteps = 1000;

QString textOf(const PassRates::Part& part) {
    return QString::fromStdString(std::string(part.condition.text())).simplified();
}

/// The names that hold the word. So do the plots' titles, which are what a new user types.
QStringList namesLike(const QString& word, const Generator& generator) {
    QStringList names;
    for (const Metric& metric : generator.metrics) {
        const QString key = QString::fromStdString(metric.key);
        const QString title = QString::fromStdString(metric.label).replace(' ', '_');
        if (key.contains(word, Qt::CaseInsensitive) || title.contains(word, Qt::CaseInsensitive)) {
            names << key;
        }
    }
    return names + QStringList{"seed", "failed"}.filter(word, Qt::CaseInsensitive);
}

/// A plot's title in place of a name is no misspelling, so the parser has no name to suggest.
QString complaintAbout(const QString& text, const Error& error, const Generator& generator) {
    for (const Metric& metric : generator.metrics) {
        const QString key = QString::fromStdString(metric.key);
        const QString title = QString::fromStdString(metric.label);
        const QRegularExpression alone("\\b" + QRegularExpression::escape(title) + "\\b",
                                       QRegularExpression::CaseInsensitiveOption);
        if (title.compare(key, Qt::CaseInsensitive) != 0 && text.contains(alone)) {
            return SearchBar::tr("Write %1 for “%2”.").arg(key, title);
        }
    }
    return QString::fromStdString(error.message);
}

} // namespace

SearchBar::SearchBar(QWidget* beside)
    : field_(new QLineEdit), names_(new QStringListModel(this)),
      completer_(new QCompleter(names_, this)), error_(confinedLabel("error")), rates_(new QWidget),
      gaugeRow_(row(nullptr, 16)), verdict_(confinedLabel("advice")) {
    field_->setObjectName("search");
    error_->setObjectName("search.error");
    verdict_->setObjectName("search.verdict");
    field_->addAction(themedIcon("search", &Theme::muted), QLineEdit::LeadingPosition);
    QAction* empty =
        makeAction(this, {"search.clear", tr("Clear"), "close"}, [this] { setText({}); });
    field_->addAction(empty, QLineEdit::TrailingPosition);
    empty->setVisible(false);
    completer_->setWidget(field_);
    completer_->setMaxVisibleItems(16);
    completer_->popup()->installEventFilter(this);
    pause_.setSingleShot(true);
    pause_.setInterval(300);

    QBoxLayout* top = row(nullptr, 10);
    top->addWidget(beside);
    top->addWidget(field_, 1);
    QBoxLayout* below = column(rates_, 4);
    below->addLayout(gaugeRow_);
    below->addWidget(verdict_);
    QBoxLayout* layout = column(this, 6);
    layout->addLayout(top);
    layout->addWidget(error_);
    layout->addWidget(rates_);
    error_->hide();
    rates_->hide();
    setFocusProxy(field_);

    connect(field_, &QLineEdit::textChanged, empty,
            [empty](const QString& text) { empty->setVisible(!text.isEmpty()); });
    connect(field_, &QLineEdit::textEdited, this, &SearchBar::offerNames);
    connect(field_, &QLineEdit::returnPressed, this, &SearchBar::check);
    connect(&pause_, &QTimer::timeout, this, [this] {
        // Half a name is no mistake while its completions are on offer.
        completer_->popup()->isVisible() ? pause_.start() : check();
    });
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this,
            &SearchBar::takeName);
}

QString SearchBar::text() const {
    return field_->text();
}

void SearchBar::setGenerator(const Generator& generator) {
    if (std::exchange(generator_, &generator) == &generator) {
        return;
    }
    const QStringList names = namesLike({}, generator);
    const auto example = [&](std::size_t index, const char* whole, const char* real) {
        return names[static_cast<int>(index)] + (generator.metrics[index].whole ? whole : real);
    };
    field_->setPlaceholderText(
        tr("Search, as in %1 && %2")
            .arg(example(0, " > 25", " > 0.3"),
                 example(generator.metrics.size() > 1 ? 1 : 0, " <= 8", " < 0.3")));
    field_->setToolTip(
        plainTip(tr("Compare with < <= == != >= >, and join with && || and !. It knows %1.")
                     .arg(names.join(", "))));
    check();
}

void SearchBar::setText(const QString& text) {
    field_->setText(text);
    check();
}

void SearchBar::check() {
    pause_.stop();
    const Result<Expression> parsed = Expression::parse(text().toStdString(), *generator_);
    const bool isWrong = !parsed && !text().trimmed().isEmpty();
    error_->setText(isWrong ? complaintAbout(text(), parsed.error(), *generator_) : QString());
    error_->setVisible(isWrong);
    setRole(field_, isWrong ? "error" : "");
    if (!parsed) {
        rates_->hide();
    }
    emit changed();
}

QString SearchBar::wordAtCursor() const {
    static const QRegularExpression word(R"(\b[A-Za-z_]\w*$)");
    return word.match(text().left(field_->cursorPosition())).captured();
}

void SearchBar::offerNames() {
    pause_.start();
    const QString word = wordAtCursor();
    const QStringList names = namesLike(word, *generator_);
    names_->setStringList(names);
    QAbstractItemView* popup = completer_->popup();
    if (word.isEmpty() || names.contains(word) || names.empty()) {
        popup->hide();
        return;
    }
    completer_->complete({0, 0, 240, field_->height() + 2});
    const QAbstractItemModel* offered = completer_->completionModel();
    const QModelIndexList begun = offered->match(offered->index(0, 0), Qt::DisplayRole, word);
    popup->setCurrentIndex(begun.value(0, offered->index(0, 0)));
}

/// Left to the field, Tab would move the focus and Enter would search for half a name.
bool SearchBar::eventFilter(QObject* watched, QEvent* event) {
    const QList<int> taking{Qt::Key_Tab, Qt::Key_Return, Qt::Key_Enter};
    if (event->type() == QEvent::KeyPress &&
        taking.contains(static_cast<QKeyEvent*>(event)->key())) {
        takeName(completer_->popup()->currentIndex().data().toString());
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

void SearchBar::takeName(const QString& name) {
    field_->cursorBackward(true, static_cast<int>(wordAtCursor().size()));
    field_->insert(name + ' ');
}

void SearchBar::addGauge() {
    const Gauge& gauge = gauges_.emplace_back(new QWidget, plainLabel({}, "fact"),
                                              plainLabel({}, "fact"), new QProgressBar);
    gauge.whole->setObjectName(QString("condition.%1").arg(gauges_.size()));
    gauge.condition->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    gauge.share->setObjectName("share");
    gauge.bar->setRange(0, gaugeSteps);
    gauge.bar->setTextVisible(false);
    QBoxLayout* words = row();
    words->addWidget(gauge.condition, 1);
    words->addWidget(gauge.share);
    QBoxLayout* layout = column(gauge.whole, 2);
    layout->addLayout(words);
    layout->addWidget(gauge.bar);
    gaugeRow_->addWidget(gauge.whole, 1);
}

void SearchBar::showRates(const std::optional<PassRates>& rates) {
    rates_->setVisible(rates && error_->isHidden());
    if (!rates) {
        return;
    }
    const PassRates::Part* blocker = blockerOf(*rates);
    // Of very many, those that pass fewest, in the order in which they were typed.
    std::vector<const PassRates::Part*> shown;
    for (const PassRates::Part& part : rates->parts()) {
        shown.push_back(&part);
    }
    std::ranges::stable_sort(shown, {}, &PassRates::Part::passed);
    shown.resize(std::min(shown.size(), mostGauges));
    std::ranges::sort(shown);
    while (gauges_.size() < shown.size()) {
        addGauge();
    }
    for (std::size_t i = 0; i < gauges_.size(); ++i) {
        const Gauge& gauge = gauges_[i];
        gauge.whole->setVisible(i < shown.size());
        if (i < shown.size()) {
            const PassRates::Part& part = *shown[i];
            gauge.condition->setText(textOf(part));
            gauge.share->setText(shareText(part.passed, rates->seeds()));
            gauge.bar->setValue(static_cast<int>(part.passed * gaugeSteps /
                                                 std::max<std::uint64_t>(rates->seeds(), 1)));
            gauge.whole->setToolTip(
                plainTip(tr("%1\n%2 seeds pass it.").arg(textOf(part), countText(part.passed))));
            setRole(gauge.bar, &part == blocker ? "blocker" : "");
            setRole(gauge.share, &part == blocker ? "blocker" : "fact");
        }
    }
    QString verdict = tr("%1 of %2 seeds match (%3).")
                          .arg(countText(rates->matches()), countText(rates->seeds()),
                               shareText(rates->matches(), rates->seeds()));
    if (blocker != nullptr && blocker->blocked > 0) {
        verdict += tr(" The blocker is %1: it alone turns away %2.")
                       .arg(textOf(*blocker), countText(blocker->blocked));
    } else if (blocker != nullptr) {
        verdict +=
            tr(" Every seed fails two conditions or more. Fewest pass %1.").arg(textOf(*blocker));
    }
    verdict_->setText(verdict);
}

} // namespace seedscope

#include "app/studio/tuning/goals_panel.h"

#include "app/studio/design/document.h"
#include "app/studio/tuning/goal_card.h"
#include "app/studio/tuning/tune_dialog.h"
#include "genlib/core/text.h"
#include "widgets/chrome/controls.h"
#include "widgets/theme/icons.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <ranges>

namespace seedscope {

GoalsPanel::GoalsPanel(Document& document)
    : document_(document), list_(column(nullptr, 8)), hint_(confinedLabel("advice")),
      add_(new QPushButton(themedIcon("add"), {})) {
    hint_->setText(
        tr("Name the feel that you are after, such as “short and maze-like”, as ranges on "
           "metrics. The recipe keeps it, and can be tuned toward it."));
    add_->setObjectName("goals.add");
    connect(add_, &QPushButton::clicked, this, &GoalsPanel::addGoal);
    QBoxLayout* layout = column(this, 8);
    layout->addWidget(hint_);
    layout->addLayout(list_);
    layout->addWidget(add_);

    countDue_.setSingleShot(true);
    connect(&countDue_, &QTimer::timeout, this, &GoalsPanel::count);
    connect(&document_, &Document::changed, this, &GoalsPanel::showGoals);
    setBrushed({});
    showGoals();
}

void GoalsPanel::setSurvey(const Survey& survey) {
    if (!survey_ || !survey.continues(*survey_)) {
        tallies_.clear();
    }
    survey_ = survey;
    countDue_.start(0);
}

void GoalsPanel::setBrushed(Goal brushed) {
    brushed_ = std::move(brushed);
    add_->setText(brushed_.empty() ? tr("New Goal") : tr("New Goal from the Brushed Ranges"));
}

void GoalsPanel::showGoals() {
    const Recipe& recipe = document_.recipe();
    if (std::exchange(generator_, recipe.generator) != recipe.generator ||
        !std::ranges::equal(std::views::keys(cards_), std::views::keys(recipe.goals))) {
        clear(list_);
        cards_.clear();
        for (const auto& [name, goal] : recipe.goals) {
            list_->addWidget(cards_[name] = makeCard());
        }
    }
    for (const auto& [name, goal] : recipe.goals) {
        cards_[name]->setGoal(QString::fromStdString(name), goal);
    }
    std::erase_if(tallies_, [&recipe](const auto& tally) {
        const auto goal = recipe.goals.find(tally.first);
        return goal == recipe.goals.end() || goal->second != tally.second.goal;
    });
    hint_->setVisible(cards_.empty());
    countDue_.start(0);
}

GoalCard* GoalsPanel::makeCard() {
    auto* card = new GoalCard(*generator_);
    const auto name = [card] { return card->name().toStdString(); };
    connect(card, &GoalCard::edited, this,
            [this, name](const Goal& goal) { setGoal(name(), goal); });
    connect(card, &GoalCard::removed, this, [this, name] { setGoal(name(), std::nullopt); });
    connect(card, &GoalCard::renamed, this,
            [this, card](const QString& typed) { rename(*card, typed.toStdString()); });
    connect(card, &GoalCard::wantsTarget, this, [this, card, name](const std::string& metric) {
        Goal goal = card->goal();
        goal[metric] = usualRangeOf(metric);
        setGoal(name(), goal);
        card->startTyping(metric);
    });
    connect(card, &GoalCard::wantsMisses, this, [this, card] {
        if (const Result<Expression> meets = expressionOf(card->goal(), *generator_)) {
            emit wantsSearch(QString::fromStdString(fmt::format("!({}) || failed", meets->text())));
        }
    });
    connect(card, &GoalCard::wantsTuning, this, [this, card] {
        (new TuneDialog(document_, card->name(), card->goal(), this))->open();
    });
    return card;
}

void GoalsPanel::count() {
    if (!survey_ || &survey_->generator() != generator_) {
        return;
    }
    const std::size_t slice = 40000 / std::max<std::size_t>(cards_.size(), 1);
    for (const auto& [name, card] : cards_) {
        auto tally = tallies_.find(name);
        if (tally == tallies_.end()) {
            const Result<Expression> meets = expressionOf(card->goal(), *generator_);
            if (!meets) {
                card->complain(QString::fromStdString(meets.error().message));
                continue;
            }
            tally = tallies_.emplace(name, Tally{card->goal(), PassRates(*meets)}).first;
        }
        PassRates& rates = tally->second.rates;
        const std::size_t end = std::min<std::size_t>(survey_->size(), rates.seeds() + slice);
        while (rates.seeds() < end) {
            rates.add(survey_->at(rates.seeds()));
        }
        card->showRates(rates);
        if (end < survey_->size()) {
            countDue_.start(0);
        }
    }
}

void GoalsPanel::addGoal() {
    std::string name;
    for (int number = 1; name.empty() || cards_.contains(name); ++number) {
        name = tr("Goal %1").arg(number).toStdString();
    }
    setGoal(name, opened(brushed_));
    emit tookBrush();
    cards_.at(name)->startRenaming();
}

void GoalsPanel::rename(GoalCard& card, const std::string& name) {
    Recipe recipe = document_.recipe();
    if (!recipe.goals.try_emplace(name, card.goal()).second) {
        card.complain(tr("Another goal has that name."));
        return;
    }
    recipe.goals.erase(card.name().toStdString());
    // The card stays, since a click on one of its buttons may be what ended the typing.
    cards_.erase(card.name().toStdString());
    cards_[name] = &card;
    document_.edit(std::move(recipe), tr("Rename Goal"));
}

void GoalsPanel::setGoal(const std::string& name, std::optional<Goal> goal) {
    Recipe recipe = document_.recipe();
    recipe.goals.erase(name);
    if (goal) {
        recipe.goals[name] = *goal;
    }
    document_.edit(std::move(recipe), goal ? tr("Change Goal") : tr("Remove Goal"));
}

/// Who brushes to the end of a histogram means "or more", and tuning may lead beyond that end.
Goal GoalsPanel::opened(Goal brushed) const {
    for (auto& [metric, range] : brushed) {
        if (const auto index = survey_ ? survey_->indexOf(metric) : std::nullopt;
            survey_ && index) {
            const Range seen = survey_->metrics()[*index].span;
            if (range.least > seen.least && range.most >= seen.most) {
                range.most = std::numeric_limits<double>::infinity();
            } else if (range.most < seen.most && range.least <= seen.least) {
                range.least = -std::numeric_limits<double>::infinity();
            }
        }
    }
    return brushed;
}

Range GoalsPanel::usualRangeOf(const std::string& metric) const {
    const std::optional<std::size_t> index = survey_ ? survey_->indexOf(metric) : std::nullopt;
    if (!survey_ || !index || survey_->metrics()[*index].count == 0) {
        return {0, std::numeric_limits<double>::infinity()};
    }
    const SurveyedMetric& seen = survey_->metrics()[*index];
    const auto rounded = [whole = survey_->generator().metrics[*index].whole, &seen](double value) {
        value = std::clamp(value, seen.span.least, seen.span.most);
        return whole ? std::round(value)
                     : parseNumber<double>(fmt::format("{:.3g}", value)).value_or(value);
    };
    return {rounded(seen.mean - seen.deviation()), rounded(seen.mean + seen.deviation())};
}

} // namespace seedscope

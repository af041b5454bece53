#pragma once

#include "genlib/explore/survey.h"

#include <QTimer>
#include <QWidget>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace seedscope {

class Document;
class GoalCard;

/// The recipe's goals, each with the share of the surveyed seeds that meet it.
class GoalsPanel : public QWidget {
    Q_OBJECT

public:
    explicit GoalsPanel(Document& document);

    /// Counts the rows that are new, a slice at a time.
    void setSurvey(const Survey& survey);

    /// What a new goal starts from.
    void setBrushed(Goal brushed);

signals:
    void wantsSearch(const QString& expression);

    /// The brushed ranges have become a goal.
    void tookBrush();

private:
    struct Tally {
        Goal goal;
        PassRates rates;
    };

    void showGoals();
    GoalCard* makeCard();
    void count();
    void addGoal();
    void rename(GoalCard& card, const std::string& name);
    void setGoal(const std::string& name, std::optional<Goal> goal);
    [[nodiscard]] Goal opened(Goal brushed) const;
    [[nodiscard]] Range usualRangeOf(const std::string& metric) const;

    Document& document_;
    const Generator* generator_ = nullptr;
    std::optional<Survey> survey_;
    Goal brushed_;
    std::map<std::string, GoalCard*> cards_;
    std::map<std::string, Tally> tallies_;
    QTimer countDue_;

    QBoxLayout* list_;
    QLabel* hint_;
    QPushButton* add_;
};

} // namespace seedscope

#pragma once

#include "genlib/explore/goal.h"

#include <QFrame>

class QBoxLayout;
class QLabel;
class QLineEdit;
class QMenu;
class QProgressBar;
class QPushButton;

namespace seedscope {

/// One goal: its name and targets to edit, and the share of seeds that meet each.
class GoalCard : public QFrame {
    Q_OBJECT

public:
    explicit GoalCard(const Generator& generator);

    void setGoal(const QString& name, const Goal& goal);
    void showRates(const PassRates& rates);
    void complain(const QString& text);
    void startRenaming();
    void startTyping(const std::string& metric);

    [[nodiscard]] const QString& name() const { return name_; }
    [[nodiscard]] const Goal& goal() const { return goal_; }

signals:
    void renamed(const QString& name);
    void edited(const Goal& goal);
    void wantsTarget(const std::string& metric);
    void wantsTuning();
    void wantsMisses();
    void removed();

private:
    struct TargetRow {
        const Metric* metric;
        QLineEdit* least;
        QLineEdit* most;
        QLabel* share;
    };

    void addRow(const Metric& metric);
    void readRow(const TargetRow& row);
    void offerMetrics(QMenu& menu);

    const Generator& generator_;
    QString name_;
    Goal goal_;
    std::vector<TargetRow> rows_;

    QLineEdit* title_;
    QLabel* share_;
    QProgressBar* bar_;
    QBoxLayout* targets_;
    QLabel* complaint_;
    QPushButton* misses_;
    QPushButton* tune_;
};

} // namespace seedscope

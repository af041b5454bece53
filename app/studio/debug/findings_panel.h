#pragma once

#include "netdebug/diagnosis/monitor.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QProgressBar;

namespace seedscope {

class FindingCard;

/// A card for each finding, and under them what has been compared and what could not be told.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    /// Of a longer list, those around the chosen one are shown.
    static constexpr std::size_t mostCards = 40;

    FindingsPanel();

    /// Those for which `asideOf` gives a reason, such as "accepted", come last and in grey.
    void setFindings(const Trace& trace, std::span<const Finding> findings,
                     std::optional<int> chosenNumber,
                     const std::function<QString(const Finding&)>& asideOf = {});

    /// How many are not set aside.
    [[nodiscard]] std::size_t openCount() const { return openCount_; }

    /// `settled` if the trace will not grow, so that the comparison has an end.
    void showProgress(const Trace& trace, const Monitor& monitor, bool settled,
                      const QString& rulesFile);
    void setCursorTime(double t);

    /// Null with none.
    [[nodiscard]] QWidget* chosenCard() const;

signals:
    void chosen(int number);
    void sought(double t);

private:
    std::vector<FindingCard*> cards_;
    FindingCard* chosenCard_ = nullptr;
    std::size_t openCount_ = 0;
    QBoxLayout* cardLayout_;
    QLabel* more_;
    QLabel* verdict_;
    QProgressBar* progress_;
    QLabel* compared_;
    QLabel* notes_;
};

} // namespace seedscope

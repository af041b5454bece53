#pragma once

#include "app/studio/design/latest_job.h"
#include "genlib/explore/study.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace seedscope {

class Document;
class InfluenceList;
class ResponsePlot;

/// Ranks the parameters by how far they move a metric, and plots the metric against one of them.
/// It works only while it is shown, a parameter at a time, and keeps each until it has a newer.
class StudyPane : public QWidget {
    Q_OBJECT

public:
    explicit StudyPane(Document& document);

    /// After the recipe's values or files have changed.
    void restart();

    [[nodiscard]] bool isSettled() const { return !stale_ && job_.isIdle(); }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Subject {
        Knob knob;
        std::optional<Response> response;
        std::size_t passes = 0; ///< Done on the present recipe, each finer than the last.
    };

    void takeUpRecipe();
    void studyNext();
    void showFindings();
    void use(int stop);
    [[nodiscard]] Subject* subjectOf(const std::string& key);

    Document& document_;
    AssetCache assets_;
    const Generator* generator_ = nullptr;
    std::vector<Subject> subjects_;
    std::string chosenKey_; ///< Until the user chooses, the plot follows the first in rank.
    bool stale_ = true;
    LatestJob job_;

    QComboBox* metric_;
    InfluenceList* ranking_;
    ResponsePlot* plot_;
    QLabel* caption_;
};

} // namespace seedscope

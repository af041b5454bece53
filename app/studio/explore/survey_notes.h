#pragma once

#include "genlib/explore/survey_reading.h"

#include <QWidget>

class QLabel;

// Sections of the side panel, each hidden while it has nothing to say.
namespace seedscope {

/// How many seeds failed, and why.
class FailureNote : public QWidget {
    Q_OBJECT

public:
    /// `list` shows them on the sheet.
    explicit FailureNote(QAction* list);

    void setSurvey(const Survey& survey);

private:
    QLabel* count_;
    QLabel* reasons_;
};

/// What the present recipe is compared with: the key to the plots, and the values that differ.
class ComparisonNote : public QWidget {
    Q_OBJECT

public:
    explicit ComparisonNote(QAction* end);

    void setReading(const SurveyReading& reading, const QString& name);

private:
    QLabel* name_;
    QLabel* differences_;
};

} // namespace seedscope

#pragma once

#include "genlib/explore/sweep.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QProgressBar;

namespace seedscope {

class Surveyor;

/// Which seeds to try, and how far that has got.
class SurveyBar : public QWidget {
    Q_OBJECT

public:
    SurveyBar();

    [[nodiscard]] SeedRange seeds() const { return seeds_; }
    void setSeeds(SeedRange seeds);

    [[nodiscard]] QAction* pauseAction() const { return pause_; }
    void showProgress(const Surveyor& surveyor);

signals:
    void seedsChanged();
    void refused(const QString& why);

private:
    void readSeeds();

    SeedRange seeds_;
    QComboBox* choice_;
    QAction* pause_;
    QProgressBar* bar_;
    QLabel* progress_;
};

} // namespace seedscope

#pragma once

#include "app/studio/design/latest_job.h"
#include "genlib/explore/tune.h"

#include <QDialog>

class QBoxLayout;
class QCheckBox;
class QLabel;
class QLineEdit;
class QProgressBar;

namespace seedscope {

class Document;

/// Asks which parameters may move, tunes them toward a goal, and offers what it found.
class TuneDialog : public QDialog {
    Q_OBJECT

public:
    TuneDialog(Document& document, const QString& name, const Goal& goal, QWidget* parent);

private:
    enum class Phase { Choosing, Running, Done };

    QWidget* makeChoices();
    void start();
    void showProgress(const TuneProgress& progress);
    void showOutcome(const Result<Tuning>& outcome);
    void apply();
    void enter(Phase phase, const QString& status = {}, const char* role = "muted");

    Document& document_;
    AssetCache assets_;
    const Recipe recipe_;
    Aim aim_;
    std::vector<std::pair<Knob, QCheckBox*>> knobs_;
    std::optional<Tuning> tuning_;
    Phase phase_ = Phase::Choosing;
    std::atomic<bool> enough_ = false; ///< The user has pressed Stop.

    QWidget* choices_ = nullptr;
    QLineEdit* share_;
    QProgressBar* busy_;
    QLabel* status_;
    QBoxLayout* outcome_;
    QPushButton* run_;
    QPushButton* apply_;
    LatestJob job_;
};

} // namespace seedscope

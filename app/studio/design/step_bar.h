#pragma once

#include <QTimer>
#include <QWidget>

class QLabel;

namespace seedscope {

class Slider;

/// Scrubs and plays the steps of a generation.
class StepBar : public QWidget {
    Q_OBJECT

public:
    StepBar();

    /// A bar that stood at its end stays at the end.
    void setSteps(std::vector<std::string> captions);

    /// At the end, `RunOptions::lastStep`.
    [[nodiscard]] int step() const;

    /// Also one that the steps to come will have.
    void setStep(int step);

    void skipToEnd();

    /// Play, back and forward.
    [[nodiscard]] const QList<QAction*>& stepActions() const { return actions_; }

signals:
    void stepChanged();

private:
    void setPlaying(bool playing);
    void advance();
    void showCaption();

    std::vector<std::string> captions_;
    Slider* slider_;
    QLabel* caption_;
    QList<QAction*> actions_;
    QTimer beat_;
};

} // namespace seedscope

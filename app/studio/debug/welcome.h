#pragma once

#include <QWidget>

class QLabel;

namespace seedscope {

class Banner;

/// Stands in for the canvas until some peer has sent a frame, and says what to do next.
class Welcome : public QWidget {
public:
    enum class Stage { Idle, Waiting, Opening, NoFrames };

    /// A button for each action, of which the first is the one to try.
    explicit Welcome(const QList<QAction*>& actions);

    void setStage(Stage stage);

    [[nodiscard]] Banner* banner() const { return banner_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Banner* banner_;
    QLabel* title_;
    QLabel* advice_;
};

} // namespace seedscope

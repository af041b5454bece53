#pragma once

#include "app/studio/debug/transport.h"

#include <QFrame>

class QBoxLayout;
class QComboBox;
class QLabel;
class QLineEdit;
class QToolButton;

namespace seedscope {

enum class Stop { Finding, Hit, Mark };

/// The buttons, keys and fields that work a `Transport`.
class TransportBar : public QFrame {
    Q_OBJECT

public:
    explicit TransportBar(Transport& transport);

    /// `tick` is the server's at the cursor, if it sends any.
    void showState(std::optional<std::int64_t> tick);

    /// Whether the run has any of them to jump to.
    void offer(Stop stop, bool any);

    /// At the far end of the bar.
    void addTool(QWidget* tool);

    /// In groups, for a menu.
    [[nodiscard]] const QList<QList<QAction*>>& menuActions() const { return groups_; }

signals:
    /// The user has worked the transport.
    void used();
    void stepAsked(int ticks);
    void jumpAsked(seedscope::Stop stop, int direction);
    void loopAsked();
    void wentLive();

private:
    void makeActions();
    void makeFields();
    void changeSpeed(int notches);
    QWidget* jumpButtons(Stop stop, const QString& title);

    Transport& transport_;
    QList<QList<QAction*>> groups_;
    QAction* play_ = nullptr;
    QAction* live_ = nullptr;
    QAction* loop_ = nullptr;
    QList<QAction*> steps_; ///< Back and forward.
    QList<QAction*> jumps_; ///< Back and forward for each `Stop`.
    QToolButton* liveButton_ = nullptr;
    QLineEdit* time_;
    QLabel* tick_;
    QComboBox* speed_;
    QBoxLayout* layout_;
    std::optional<bool> shownPaused_;
};

} // namespace seedscope

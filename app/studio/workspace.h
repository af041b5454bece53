#pragma once

#include <QWidget>

class QMenu;

namespace seedscope {

/// One job's screen. The window shows its menus and toolbar while it is the current one, and only
/// then do their keys work.
class Workspace : public QWidget {
    Q_OBJECT

public:
    [[nodiscard]] virtual QString name() const = 0;
    [[nodiscard]] virtual QList<QMenu*> menus() const = 0;

    /// The window takes it over, and lays it beside the workspace switch.
    [[nodiscard]] virtual QWidget* toolbar() const = 0;

    /// Asks the user about unsaved work, if there is any.
    virtual bool mayClose() { return true; }

signals:
    /// A line for the status bar, such as "Link copied".
    void announced(const QString& text);

    /// Asks to become the current workspace.
    void wantsAttention();
};

} // namespace seedscope

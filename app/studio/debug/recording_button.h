#pragma once

#include <QToolButton>

namespace seedscope {

class DebugSession;

/// Says how the recording is doing, and opens its settings.
class RecordingButton : public QToolButton {
    Q_OBJECT

public:
    /// Its dialogs belong to `owner`.
    RecordingButton(DebugSession& session, QWidget* owner);

    void refresh();

    /// Save As and the settings, for a menu.
    [[nodiscard]] QList<QAction*> menuActions() const { return {save_, settings_}; }

signals:
    /// Empty once the trouble has passed.
    void troubleChanged(const QString& message);

private:
    void askToSave();
    void askForSettings();

    DebugSession& session_;
    QWidget* owner_;
    QAction* save_;
    QAction* settings_;
    std::optional<std::string> trouble_;
};

} // namespace seedscope

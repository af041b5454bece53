#pragma once

#include <QWidget>

class QMenu;
class QMimeData;

namespace seedscope {

struct Capture;
struct CaptureDraft;

/// Whether it is a `.seedcap`, a `.jsonl` stream or a folder of those.
bool isRecording(const QString& path);

/// Whether it is named as a `.seedcap`.
bool isCaptureFile(const QString& path);

/// The files on this computer among what is being dropped.
QStringList filesOf(const QMimeData& data);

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

    /// Opens files that the user gave to another workspace, if they are of its kind.
    virtual bool take(const QStringList& files) = 0;

    /// Adds what it has. Every workspace is asked, and the one that `isCurrent` fills in the view.
    virtual void addTo(CaptureDraft& /*draft*/, bool /*isCurrent*/) {}

    /// Asks the user about unsaved work that showing the capture would replace.
    virtual bool mayTurnTo(const Capture& /*capture*/) { return true; }

    /// Shows its part of a capture that was read from `file`. False if there is none.
    virtual bool showCapture(const Capture& /*capture*/, const QString& /*file*/) { return false; }

signals:
    /// Asks for the capture dialog, as the capture key does.
    void wantsCapture();

    /// Files that are of another workspace's kind.
    void handedOn(const QStringList& files);

    /// A line for the status bar, such as "Link copied".
    void announced(const QString& text);

    /// Asks to become the current workspace.
    void wantsAttention();
};

} // namespace seedscope

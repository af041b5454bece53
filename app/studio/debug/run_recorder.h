#pragma once

#include "app/studio/debug/archive.h"
#include "netdebug/capture/recorder.h"

#include <QThreadPool>

namespace seedscope {

/// Keeps the live run on disk as the user's settings say, and saves copies of it.
class RunRecorder : public QObject {
    Q_OBJECT

public:
    /// Nothing happens if it has begun already. If it cannot, `status` says why.
    void begin(Trace& trace);

    /// Saves the rest of the trace. One that nothing ever reached leaves no file.
    void end(const Trace& trace);

    /// Stores them. The budget holds at once, and the rest from the next run.
    Result<void> configure(const ArchiveSettings& settings);

    /// Off the UI thread: a copy of the run so far, or else those streams as one recording.
    void saveAs(const QString& file, std::vector<std::filesystem::path> streams = {});

    [[nodiscard]] bool hasBegun() const { return recorder_ != nullptr || !refusal_.empty(); }
    [[nodiscard]] RecorderStatus status() const;

    [[nodiscard]] StreamStore store() const {
        return recorder_ ? recorder_->store() : StreamStore();
    }

    /// Empty for a temporary one.
    [[nodiscard]] QString file() const { return slot_ ? slot_->file() : QString(); }

signals:
    void announced(const QString& text);
    void failed(const QString& message);

private:
    Result<void> start(Trace& trace);

    std::unique_ptr<ArchiveSlot> slot_;
    std::shared_ptr<Recorder> recorder_;
    std::string refusal_;
    QThreadPool savers_; ///< Its end waits for a save that is under way.
};

} // namespace seedscope

#pragma once

#include "genlib/core/result.h"

#include <QUndoStack>

#include <filesystem>
#include <map>
#include <optional>

namespace seedscope {

/// Changes room files as steps of the document's history. Every step, forwards or back, is written
/// at once, and only over what the step expects to find, so another program's save is never lost.
class RoomHistory : public QObject {
    Q_OBJECT

public:
    using Path = std::filesystem::path;
    using Content = std::optional<std::string>; ///< Nothing stands for no file.

    explicit RoomHistory(QUndoStack& steps) : steps_(steps) {}

    /// What the file holds, or what waits to be written to it.
    [[nodiscard]] Content contentOf(const Path& file) const;

    void edit(const Path& file, const Content& from, const Content& to, const QString& what);

    /// Why some changes are only in memory. Empty if all are saved.
    [[nodiscard]] const QString& failure() const { return failure_; }

    /// Tries again to write them.
    void save();

signals:
    void changed(const std::filesystem::path& file);
    void saveEnded();

    /// Another program has written the file, and its version stays.
    void overtaken(const QString& message);

private:
    class Command;

    struct Unsaved {
        Content onDisk;
        Content wanted;
    };

    bool change(const Path& file, const Content& from, const Content& to);
    Result<void> write(const Path& file, const Unsaved& unsaved);

    QUndoStack& steps_;
    std::map<Path, Unsaved> unsaved_;
    QString failure_;
};

} // namespace seedscope

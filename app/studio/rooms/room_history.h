#pragma once

#include "app/studio/design/document.h"

#include <filesystem>
#include <optional>

namespace seedscope {

/// Changes room files as steps of the document's history. Every step, forwards or back, is written
/// at once, and only over what the step expects to find, so another program's save is never lost.
class RoomHistory : public QObject {
    Q_OBJECT

public:
    using Path = std::filesystem::path;
    using Content = std::optional<std::string>; ///< Nothing stands for no file.

    explicit RoomHistory(Document& document) : document_(document) {}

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

    bool holds(const Path& file, const Content& expected);
    bool change(const Path& file, const Content& from, const Content& to);
    Result<void> write(const Path& file, const Unsaved& unsaved);

    Document& document_;
    std::map<Path, Unsaved> unsaved_;
    QString failure_;
};

} // namespace seedscope

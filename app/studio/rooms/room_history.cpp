#include "app/studio/rooms/room_history.h"

#include "genlib/core/files.h"

namespace seedscope {
namespace {

namespace fs = std::filesystem;

RoomHistory::Content onDisk(const fs::path& file) {
    constexpr std::size_t mostBytes = std::size_t{64} << 20U;
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(file, ignored))) {
        return std::nullopt;
    }
    return readFile(file, mostBytes).value_or("");
}

QString nameOf(const fs::path& file) {
    return QString::fromStdString(file.filename().string());
}

} // namespace

/// A step that no longer fits its file drops out of the history.
class RoomHistory::Command : public QUndoCommand {
public:
    Command(RoomHistory& history, Path file, Content from, Content to, const QString& what)
        : QUndoCommand(what), history_(history), file_(std::move(file)), from_(std::move(from)),
          to_(std::move(to)) {}

    void undo() override { setObsolete(!history_.change(file_, to_, from_)); }
    void redo() override { setObsolete(!history_.change(file_, from_, to_)); }

private:
    RoomHistory& history_;
    Path file_;
    Content from_;
    Content to_;
};

RoomHistory::Content RoomHistory::contentOf(const Path& file) const {
    const auto unsaved = unsaved_.find(file);
    return unsaved != unsaved_.end() ? unsaved->second.wanted : onDisk(file);
}

void RoomHistory::edit(const Path& file, const Content& from, const Content& to,
                       const QString& what) {
    steps_.push(new Command(*this, file, from, to, what));
}

bool RoomHistory::change(const Path& file, const Content& from, const Content& to) {
    if (contentOf(file) != from) {
        emit changed(file);
        emit overtaken(
            tr("Another program has changed %1, so it was left as it is.").arg(nameOf(file)));
        return false;
    }
    unsaved_.try_emplace(file, Unsaved{from}).first->second.wanted = to;
    save();
    emit changed(file);
    return true;
}

void RoomHistory::save() {
    failure_.clear();
    std::erase_if(unsaved_, [this](const auto& entry) {
        const Result<void> written = write(entry.first, entry.second);
        if (!written) {
            failure_ = QString::fromStdString(written.error().message);
        }
        return written.has_value();
    });
    emit saveEnded();
}

Result<void> RoomHistory::write(const Path& file, const Unsaved& unsaved) {
    if (unsaved.wanted == unsaved.onDisk) {
        return {};
    }
    const bool untouched = onDisk(file) == unsaved.onDisk;
    if (!unsaved.wanted) {
        std::error_code error;
        if (untouched && !fs::remove(file, error) && error) {
            return badInput("cannot remove {}: {}.", file.string(), error.message());
        }
        return {};
    }
    if (untouched) {
        return writeFile(file, *unsaved.wanted);
    }
    // It was changed from outside while these strokes waited, and neither version may be lost.
    Path spare = file;
    for (int number = 2; onDisk(spare); ++number) {
        spare.replace_filename(fmt::format("{}_{}.png", file.stem().string(), number));
    }
    SEEDSCOPE_CHECK(writeFile(spare, *unsaved.wanted));
    if (spare != file) {
        emit overtaken(tr("Another program has changed %1, so your drawing was saved as %2.")
                           .arg(nameOf(file), nameOf(spare)));
    }
    return {};
}

} // namespace seedscope

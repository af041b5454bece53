#pragma once

#include "genlib/core/result.h"

#include <QLockFile>
#include <QString>

namespace seedscope {

/// What the user has said of automatic recordings. It lasts from one start to the next.
struct ArchiveSettings {
    bool keeps = true; ///< Otherwise a run goes to a temporary file, which ends with it.
    std::uint64_t budget = 2'000'000'000;    ///< Of one recording.
    std::uint64_t oldBudget = 8'000'000'000; ///< Of all earlier automatic recordings together.

    static ArchiveSettings load();
    void store() const;
};

/// A dated name in the user's data folder, which no studio clears away while this lives. Only
/// files that were named this way, and never saved over, are ever deleted.
class ArchiveSlot {
public:
    static QString folder();

    /// Deletes the oldest automatic recordings until the rest fit in `oldBudget`.
    static Result<std::unique_ptr<ArchiveSlot>> claim(std::uint64_t oldBudget);

    /// Says that the user has saved to that file, which is then theirs whatever its name.
    static void release(const QString& file);

    explicit ArchiveSlot(const QString& file);

    [[nodiscard]] const QString& file() const { return file_; }

private:
    static void prune(std::uint64_t oldBudget);

    QString file_;
    QLockFile lock_;
};

/// With `~` for the home folder.
QString placeText(const QString& path);

/// "12.3 MB", as `parseBudget` reads it.
QString sizeText(std::uint64_t bytes);

} // namespace seedscope

#pragma once

#include "netdebug/trace/trace.h"

#include <QString>
#include <QTemporaryDir>

#include <filesystem>

namespace seedscope::test {

/// A folder for one test.
class Scratch {
public:
    [[nodiscard]] std::filesystem::path path(std::string_view name) const;
    [[nodiscard]] std::filesystem::path write(std::string_view name, std::string_view bytes) const;
    [[nodiscard]] std::string read(std::string_view name) const;
    [[nodiscard]] QString folder() const { return folder_.path(); }

    /// Records the stream as "run.seedcap".
    [[nodiscard]] std::filesystem::path record(std::string_view stream) const;

private:
    QTemporaryDir folder_;
};

std::unique_ptr<Trace> opened(const std::filesystem::path& file, std::size_t cacheBytes = 0);

/// Empty if each line is equal as JSON, with doubles bit for bit and integers in all 64.
QString differenceOfStreams(std::string_view sent, std::string_view exported);

/// All that can be read of a peer's tracks after a time, as text.
std::string described(const Peer& peer, double after = -1);

/// Every frame in the span with all that held then, and the events between them. A .jsonl stream
/// cannot say that a frame follows a break whose cause lies outside it.
std::string describedWithin(const Peer& peer, TimeSpan span, bool withBreaks = true);

/// Empty if they are the same, or else the first lines that differ.
QString differenceOfTexts(std::string_view expected, std::string_view actual);

} // namespace seedscope::test

#define VERIFY_NO(difference)                                                                      \
    do {                                                                                           \
        const QString found = (difference);                                                        \
        QVERIFY2(found.isEmpty(), qPrintable(found));                                              \
    } while (false)

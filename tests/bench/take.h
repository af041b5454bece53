#pragma once

#include "netdebug/capture/recorder.h"

#include <QTemporaryDir>

namespace seedscope::bench {

/// One stream on its way to a file, as in `seedscope record`.
struct Take {
    void write(std::string_view text) {
        constexpr std::size_t atOnce = std::size_t{64} << 10U;
        for (std::size_t at = 0; at < text.size(); at += atOnce) {
            for (protocol::Line& line : reader.read(text.substr(at, atOnce))) {
                trace.write(stream, std::move(line));
            }
        }
    }

    [[nodiscard]] bool skippedLines() const {
        return trace.peers().begin()->second.problemCount > 0;
    }

    QTemporaryDir folder;
    std::filesystem::path file = folder.filePath("run.seedcap").toStdString();
    Trace trace{0};
    std::unique_ptr<Recorder> recorder = Recorder::start(trace, {file}).value();
    protocol::StreamReader reader;
    Trace::Stream stream;
};

/// A server, and a client that shows its crowd late, and one entity too fast.
void recordPair(Take& take, int entities, int seconds);

} // namespace seedscope::bench

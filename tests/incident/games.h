#pragma once

#include "netdebug/capture/export.h"
#include "tests/capture/comparing.h"
#include "tests/netdebug/streams.h"
#include "tests/support/command_line.h"

namespace seedscope::test {

/// From `onset` on, the client shows entity 2 in the wrong place.
inline MadeUpGame gameWithLostUpdate(double seconds, double onset) {
    return {.shown =
                [onset](int id, double t) {
                    return wander(id, t) + Vec3{id == 2 && t > onset ? 3.0 : 0, 0};
                },
            .seconds = seconds};
}

/// At a time of the server's, from the client of a `MadeUpGame`.
inline std::string markLine(double t, std::string_view text, std::string_view more = "") {
    return messageLine("mark", t + MadeUpGame::clientClockAhead,
                       fmt::format(",'text':'{}'{}", text, more));
}

/// Writes the streams as server.jsonl and client.jsonl, and runs a command on them.
inline Finished runOn(const Scratch& scratch, const std::string& server, const std::string& client,
                      const QString& command) {
    std::ignore = scratch.write("server.jsonl", server);
    std::ignore = scratch.write("client.jsonl", client);
    return runCli(QProcess::splitCommand(command) << "server.jsonl" << "client.jsonl",
                  scratch.folder());
}

/// Every stream of a capture, as one text.
inline QString streamsIn(const Scratch& scratch, std::string_view capture) {
    std::string all;
    for (const ExportedStream& each :
         must(exportStreams(scratch.path(capture), scratch.path("out")))) {
        all += each.peer + '\n' + scratch.read(each.file.string());
    }
    return QString::fromStdString(all);
}

} // namespace seedscope::test

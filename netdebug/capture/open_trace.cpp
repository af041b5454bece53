#include "netdebug/capture/open_trace.h"

#include "genlib/core/files.h"

namespace seedscope {

Result<std::unique_ptr<Trace>> openTrace(std::span<const std::filesystem::path> files) {
    auto trace = std::make_unique<Trace>(std::numeric_limits<std::size_t>::max());
    std::vector<Trace::Stream> streams;
    for (const std::filesystem::path& file : files) {
        SEEDSCOPE_TRY(bytes, readFile(file, std::size_t{1} << 30U));
        protocol::StreamReader reader;
        Trace::Stream& stream = streams.emplace_back();
        for (protocol::Line& line : reader.read(bytes + '\n')) {
            trace->write(stream, std::move(line));
        }
        if (reader.refusal()) {
            return tl::unexpected(reader.refusal()->within(file.string()));
        }
    }
    for (Trace::Stream& stream : streams) {
        trace->close(stream);
    }
    return trace;
}

} // namespace seedscope

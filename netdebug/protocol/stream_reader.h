#pragma once

#include "netdebug/protocol/parser.h"

namespace seedscope::protocol {

inline constexpr std::size_t longestLine = std::size_t{16} << 20U;

struct Line {
    std::int64_t number = 0; ///< From 1, with empty lines counted, as in an editor.
    std::size_t bytes = 0;
    Result<Message> message;
    std::string text; ///< As it was sent. Empty for a frame, which holds all that its line said.
};

/// Cuts one peer's bytes into lines and parses them, however the bytes are divided on arrival.
class StreamReader {
public:
    /// The lines that these bytes complete, malformed ones too. The first of a stream is a `hello`.
    std::vector<Line> read(std::string_view bytes);

    /// What is left at the end of a stream whose last line has no line break.
    std::vector<Line> finish() { return read("\n"); }

    /// Set once the stream has opened with something other than `auth` or `hello`. Nothing more of
    /// it is read, and its connection is to be closed.
    [[nodiscard]] const std::optional<Error>& refusal() const { return refusal_; }

private:
    void parse(std::string_view text, std::vector<Line>& lines);
    void accept(Line line, std::vector<Line>& lines);

    Parser parser_;
    std::string unfinished_;
    std::int64_t number_ = 1;
    bool skipping_ = false; ///< Within a line that is too long.
    bool greeted_ = false;
    std::optional<Error> refusal_;
};

} // namespace seedscope::protocol

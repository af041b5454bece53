#pragma once

#include "netdebug/protocol/parser.h"

namespace seedscope {

/// Stands between a socket and its `StreamReader`. It lets nothing by before the right `auth`
/// line, and never a token, since what it lets by may be quoted and recorded.
class Gate {
public:
    static constexpr std::size_t mostBytesBeforeAuth = 4096;

    /// The dialling end knows the token, but does not demand it.
    Gate(std::string token, bool demanded);

    /// The lines that these bytes complete, under their own numbers. After a failure the
    /// connection is to be closed.
    Result<std::string> pass(std::string_view bytes);

    [[nodiscard]] bool locked() const { return locked_; }

private:
    Result<void> readOpening(std::string& passed);
    std::string withoutToken(std::string lines);
    std::string cleaned(std::string_view line);

    std::string token_;
    bool locked_;
    bool opening_ = true;   ///< Only empty lines have come so far.
    bool overlong_ = false; ///< Within a line that the reader skips unread.
    std::size_t openingBytes_ = 0;
    std::string unfinished_;
    protocol::Parser parser_;
};

} // namespace seedscope

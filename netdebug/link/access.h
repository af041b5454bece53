#pragma once

#include "netdebug/link/peer_address.h"

#include <vector>

namespace seedscope {

/// Who may connect. A server's positions are a wall-hack, so by default only this computer may.
struct Access {
    static constexpr const char* tokenVariable = "SEEDSCOPE_TOKEN";
    static constexpr std::size_t longestToken = 256;

    std::string token;                ///< Demanded when listening, and presented when dialling.
    std::vector<std::string> origins; ///< Web pages that may connect, beside those on loopback.

    /// Checks the values of `--token` and `--allow-origin`. An empty token is taken from
    /// `tokenVariable`, which other users cannot read as they can a command line.
    static Result<Access> fromOptions(std::string token, std::vector<std::string> origins = {});

    /// Fails for an address other than loopback, unless there is a token.
    [[nodiscard]] Result<void> permitsAddress(const PeerAddress& address) const;

    /// Takes the value of an `Origin` header, which is empty unless a browser has dialled.
    [[nodiscard]] Result<void> permitsOrigin(std::string_view origin) const;
};

} // namespace seedscope

#pragma once

#include "genlib/core/result.h"

#include <cstdint>

namespace seedscope {

struct PeerAddress {
    std::string host = "127.0.0.1";
    std::uint16_t port = 0;

    /// Reads `[HOST:]PORT`, with an IPv6 host in brackets. No host means loopback.
    static Result<PeerAddress> parse(std::string_view text);

    [[nodiscard]] std::string text() const;

    friend auto operator<=>(const PeerAddress&, const PeerAddress&) = default;
};

} // namespace seedscope

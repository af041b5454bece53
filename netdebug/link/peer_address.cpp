#include "netdebug/link/peer_address.h"

#include "genlib/core/text.h"

#include <QUrl>

namespace seedscope {

Result<PeerAddress> PeerAddress::parse(std::string_view text) {
    text = trimmed(text);
    const std::size_t colon = text.rfind(':');
    const bool hasHost = colon != std::string_view::npos;
    const auto port = parseNumber<std::uint16_t>(hasHost ? text.substr(colon + 1) : text);
    if (!port) {
        return badInput("{} does not end in a port from 0 to 65535. Write PORT or HOST:PORT, such "
                        "as 127.0.0.1:7471",
                        inQuotes(text));
    }
    PeerAddress address{.port = *port};
    if (hasHost && colon > 0) {
        QUrl url;
        url.setAuthority(QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())),
                         QUrl::StrictMode);
        if (!url.isValid() || url.host().isEmpty() || !url.userInfo().isEmpty()) {
            return badInput("{} is not a host. Write a name, an IPv4 address, or an IPv6 address "
                            "in brackets",
                            inQuotes(text.substr(0, colon)));
        }
        address.host = url.host().toStdString();
    }
    return address;
}

std::string PeerAddress::text() const {
    return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                               : fmt::format("[{}]:{}", host, port);
}

} // namespace seedscope

#include "netdebug/link/access.h"

#include "genlib/core/text.h"

#include <QHostAddress>
#include <QUrl>

#include <algorithm>

namespace seedscope {
namespace {

/// What browsers send for a page from a file, and for a sandboxed frame on any site.
constexpr std::string_view opaqueOrigin = "null";

bool isLoopback(const QString& host) {
    return host == "localhost" || QHostAddress(host).isLoopback();
}

QUrl urlOf(std::string_view text) {
    return {QString::fromStdString(std::string(text)), QUrl::StrictMode};
}

/// As a browser would write it.
std::optional<std::string> originOf(std::string_view text) {
    if (text == opaqueOrigin) {
        return std::string(text);
    }
    QUrl url = urlOf(text);
    if (!url.isValid() || url.scheme().isEmpty() || url.host().isEmpty()) {
        return std::nullopt;
    }
    if ((url.scheme() == "http" && url.port() == 80) ||
        (url.scheme() == "https" && url.port() == 443)) {
        url.setPort(-1);
    }
    return url
        .toEncoded(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery |
                   QUrl::RemoveFragment)
        .toStdString();
}

} // namespace

Result<Access> Access::fromOptions(std::string token, std::vector<std::string> origins) {
    const char* source = token.empty() ? tokenVariable : "--token";
    if (token.empty()) {
        token = qgetenv(tokenVariable).toStdString();
    }
    const auto isPlain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (token.size() > longestToken || !std::ranges::all_of(token, isPlain)) {
        return badInput("{}: a token is at most {} printable ASCII characters, with no \" or \\",
                        source, longestToken);
    }
    for (const std::string& origin : origins) {
        if (!originOf(origin)) {
            return badInput("--allow-origin: {} is not an origin. Write the start of the page's "
                            "address, such as https://example.com:8443, or null for a file",
                            inQuotes(origin));
        }
    }
    return Access{std::move(token), std::move(origins)};
}

Result<void> Access::permitsAddress(const PeerAddress& address) const {
    if (token.empty() && !isLoopback(QString::fromStdString(address.host))) {
        return badInput("{} is not loopback, and positions are a wall-hack for whoever else gets "
                        "there. Give both ends the same secret, with --token or in {}, or name "
                        "only a port",
                        address.text(), tokenVariable);
    }
    return {};
}

Result<void> Access::permitsOrigin(std::string_view origin) const {
    if (origin.empty()) {
        return {};
    }
    const std::optional<std::string> page = originOf(origin);
    if (!page) {
        return badInput("its Origin header names no web page");
    }
    if (isLoopback(urlOf(*page).host()) ||
        std::ranges::any_of(origins, [&](const auto& each) { return originOf(each) == page; })) {
        return {};
    }
    constexpr std::size_t longestShown = 300;
    return badInput("it is a web page from a foreign origin. If that is your game, pass "
                    "--allow-origin {}",
                    page->substr(0, longestShown));
}

} // namespace seedscope

#include "netdebug/incident/addresses.h"

#include "genlib/core/text.h"

#include <arpa/inet.h>

#include <algorithm>

namespace seedscope {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::size_t longestHost = 253;

bool isAlphanumeric(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

/// The start of the text that is made of those letters, without a full stop at its end.
template <class Belongs>
std::string_view runOf(std::string_view text, Belongs belongs) {
    text = text.substr(0, longestHost);
    text = text.substr(0, std::ranges::find_if_not(text, belongs) - text.begin());
    return text.substr(0, text.find_last_not_of('.') + 1);
}

bool isAddress(int family, std::string_view text) {
    in6_addr ignored{};
    return inet_pton(family, std::string(text).c_str(), &ignored) == 1;
}

/// With its colon, or 0.
std::size_t portLength(std::string_view text) {
    const std::size_t end = std::min(text.find_first_not_of(digits, 1), text.size());
    return text.starts_with(':') && end > 1 ? end : 0;
}

std::size_t ipLength(std::string_view text) {
    const std::string_view four =
        runOf(text, [](char each) { return each == '.' || (each >= '0' && each <= '9'); });
    if (!four.empty() && isAddress(AF_INET, four)) {
        return four.size() + portLength(text.substr(four.size()));
    }
    std::string_view six = runOf(text, [](char each) {
        return each == '.' || each == ':' || std::isxdigit(static_cast<unsigned char>(each)) != 0;
    });
    // With no digit, or with more letters after it, it is a name such as `Face::add`.
    if (six.find(':') == std::string_view::npos ||
        six.find_first_of(digits) == std::string_view::npos ||
        (six.size() < text.size() && isAlphanumeric(text[six.size()]))) {
        return 0;
    }
    const bool found =
        isAddress(AF_INET6, six) || isAddress(AF_INET6, six.substr(0, six.rfind(':')));
    return found ? six.size() : 0;
}

/// A low number is more often a line of a source file, as in `player.gd:120`.
std::size_t hostAndPortLength(std::string_view text) {
    constexpr std::size_t shortestPort = std::string_view(":1024").size();
    const std::string_view host =
        runOf(text, [](char each) { return isAlphanumeric(each) || each == '.' || each == '-'; });
    const std::size_t port = portLength(text.substr(host.size()));
    const std::size_t dot = host.rfind('.');
    const bool isHost =
        host == "localhost" ||
        (dot != std::string_view::npos && digits.find(host[dot + 1]) == std::string_view::npos);
    return isHost && port >= shortestPort ? host.size() + port : 0;
}

/// The hosts of these are folders of a game engine.
bool endsWithNetworkScheme(std::string_view text) {
    return text.ends_with("://") && !text.ends_with("res://") && !text.ends_with("user://") &&
           !text.ends_with("file://");
}

} // namespace

std::string withoutAddresses(std::string_view text) {
    std::string clean;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        std::size_t length = 0;
        if (endsWithNetworkScheme(text.substr(0, at))) {
            length = std::min(rest.find_first_of("/?# \t\r\n\"'<>),"), rest.size());
            length = rest.starts_with(inPlaceOfAddress) ? 0 : length;
        } else if (at == 0 || (!isAlphanumeric(text[at - 1]) && text[at - 1] != '.')) {
            length = std::max(ipLength(rest), hostAndPortLength(rest));
        }
        clean += length > 0 ? inPlaceOfAddress : rest.substr(0, 1);
        at += std::max<std::size_t>(length, 1);
    }
    return clean;
}

} // namespace seedscope

#include "netdebug/link/gate.h"

#include "genlib/core/text.h"
#include "netdebug/protocol/stream_reader.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <cstring>

namespace seedscope {
namespace {

constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
constexpr std::string_view tokenField = "token";
constexpr std::string_view withheld = "(left out, as it may hold a token)";

/// A shorter token turns up by chance in names and numbers, which must arrive as they were sent.
constexpr std::size_t shortestMasked = 8;

/// Several times as fast as `find`, which stops at each first letter.
bool holds(std::string_view text, std::string_view part) {
    return !part.empty() && memmem(text.data(), text.size(), part.data(), part.size()) != nullptr;
}

std::string_view contentOf(std::string_view line) {
    return trimmed(line.substr(line.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
}

/// Compares every byte of `given`, so that the time taken tells nothing of the token.
bool matches(std::string_view given, std::string_view token) {
    volatile std::size_t difference = given.size() ^ token.size();
    for (std::size_t i = 0; i < given.size(); ++i) {
        difference = difference | static_cast<unsigned char>(given[i] ^ token[i % token.size()]);
    }
    return difference == 0;
}

Result<void> checkAuth(std::string_view line, std::string_view token) {
    const QJsonObject auth = QJsonDocument::fromJson(QByteArrayView(line).toByteArray()).object();
    if (auth["type"] != "auth") {
        return badInput("it did not open with a well-formed 'auth' line. Give its probe the token");
    }
    if (!matches(auth["token"].toString().toStdString(), token)) {
        return badInput("its token is wrong. Give both ends the same one");
    }
    return {};
}

bool isHttpRequest(std::string_view line) {
    static const QRegularExpression request("^[A-Z]+ \\S+ HTTP/\\d");
    return request.match(QString::fromLatin1(QByteArrayView(line))).hasMatch();
}

} // namespace

Gate::Gate(std::string token, bool demanded)
    : token_(std::move(token)), locked_(demanded && !token_.empty()) {}

Result<std::string> Gate::pass(std::string_view bytes) {
    std::string passed;
    if (overlong_) {
        const std::size_t end = std::min(bytes.find('\n'), bytes.size());
        overlong_ = end == bytes.size();
        bytes.remove_prefix(end);
    }
    unfinished_ += bytes;
    if (holds(bytes, "\n")) {
        SEEDSCOPE_CHECK(readOpening(passed));
        const std::size_t whole = unfinished_.rfind('\n') + 1;
        std::string rest = unfinished_.substr(whole);
        unfinished_.resize(whole);
        std::string lines = withoutToken(std::exchange(unfinished_, std::move(rest)));
        passed = passed.empty() ? std::move(lines) : passed + lines;
    }
    if (locked_ && openingBytes_ + unfinished_.size() > mostBytesBeforeAuth) {
        return badInput("it sent over {} bytes with no 'auth' line. Give its probe the token",
                        mostBytesBeforeAuth);
    }
    if (unfinished_.size() > protocol::longestLine) {
        // The reader has only to learn the length.
        passed.append(std::exchange(unfinished_, {}).size(), ' ');
        overlong_ = true;
    }
    return passed;
}

Result<void> Gate::readOpening(std::string& passed) {
    std::string_view rest = unfinished_;
    while (opening_ && holds(rest, "\n")) {
        const std::size_t length = rest.find('\n') + 1;
        const std::string_view line = contentOf(rest.substr(0, length));
        if (isHttpRequest(line)) {
            return badInput("it speaks HTTP, and this port takes plain TCP. A browser's probe "
                            "dials the WebSocket port, which is usually the next one");
        }
        opening_ = line.empty();
        if (!opening_ && !locked_) {
            break;
        }
        if (!opening_) {
            SEEDSCOPE_CHECK(checkAuth(line.substr(0, mostBytesBeforeAuth), token_));
            locked_ = false;
        }
        passed += '\n';
        openingBytes_ += length;
        rest.remove_prefix(length);
    }
    unfinished_.erase(0, unfinished_.size() - rest.size());
    return {};
}

std::string Gate::withoutToken(std::string lines) {
    const auto suspect = [&](std::string_view text) {
        return holds(text, tokenField) || holds(text, token_);
    };
    if (!suspect(lines)) {
        return lines;
    }
    lines.pop_back();
    std::string kept;
    for (const std::string_view line : split(lines, '\n')) {
        kept += suspect(line) ? cleaned(line) : line;
        kept += '\n';
    }
    return kept;
}

std::string Gate::cleaned(std::string_view line) {
    const Result<protocol::Message> message = parser_.parse(contentOf(line));
    if (message && std::holds_alternative<protocol::Auth>(*message)) {
        return {};
    }
    // What is not understood may be a misspelt `auth`.
    static const QRegularExpression member(R"("token"\s*:)");
    if (!message || (std::holds_alternative<protocol::Unknown>(*message) &&
                     (holds(line, token_) ||
                      member.match(QString::fromLatin1(QByteArrayView(line))).hasMatch()))) {
        return std::string(withheld);
    }
    QByteArray text = QByteArrayView(line).toByteArray();
    return (token_.size() < shortestMasked ? text : text.replace(token_, "***")).toStdString();
}

} // namespace seedscope

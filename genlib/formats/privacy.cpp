#include "genlib/formats/privacy.h"

#include "genlib/core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

namespace seedscope {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr std::string_view separators = "/\\";
constexpr std::string_view aroundPaths = " \t\r\n\"'`<>()[]{},;=|*";

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string homeFolder() {
    const std::string home = environment("HOME");
    return home.substr(0, home.find_last_not_of('/') + 1);
}

bool startsWithDrive(std::string_view path) {
    return path.size() > 2 && std::isalpha(static_cast<unsigned char>(path[0])) != 0 &&
           path[1] == ':' && separators.find(path[2]) != nowhere;
}

bool isAbsolute(std::string_view path) {
    return path.starts_with('/') || path.starts_with("\\\\") || path.starts_with("\\/") ||
           (path.starts_with('~') && path.find('/') != nowhere &&
            std::isdigit(static_cast<unsigned char>(path[1])) == 0) ||
           startsWithDrive(path);
}

std::vector<std::string> partsOf(std::string_view path) {
    std::string plain(path.substr(startsWithDrive(path) ? 2 : 0));
    std::ranges::replace(plain, '\\', '/');
    std::vector<std::string> parts;
    for (const std::string_view part : split(plain, '/')) {
        if (!part.empty() && part != "." && part != ".." && part != "~") {
            parts.emplace_back(part);
        }
    }
    return parts;
}

bool holdsHomes(std::string_view part) {
    return part == "home" || lowered(part) == "users";
}

/// How many of the parts there are up to the last one that names a user.
std::size_t privateCount(const std::vector<std::string>& parts) {
    const std::string names[] = {environment("USER"), environment("LOGNAME"),
                                 std::filesystem::path(homeFolder()).filename().string()};
    std::size_t count = parts.size();
    const auto namesUser = [&names](std::string part) {
        const auto isName = [&names](std::string_view word) {
            return std::ranges::count(names, word) > 0;
        };
        if (isName(part) || part.starts_with('~')) {
            return true;
        }
        std::ranges::replace_if(part, [](char c) { return c == '-' || c == '_' || c == '.'; }, ' ');
        return std::ranges::any_of(wordsOf(part), isName); // as in ann-dev
    };
    while (count > 0 && !namesUser(parts[count - 1]) &&
           (count < 2 || !holdsHomes(parts[count - 2]))) {
        --count;
    }
    return count;
}

void replaceAll(std::string& text, std::string_view old, std::string_view with) {
    std::string replaced;
    std::size_t from = 0;
    for (std::size_t at = 0; (at = text.find(old, from)) != nowhere; from = at + old.size()) {
        replaced.append(text, from, at - from).append(with);
    }
    text = replaced.append(text, from);
}

std::size_t wordLength(std::string_view text) {
    return std::min(text.find_first_of(aroundPaths), text.size());
}

/// Where a path begins within a word such as `file:///tmp/a` or `log:/tmp/a`. A web address has
/// none.
std::size_t pathStartIn(std::string_view word) {
    if (isAbsolute(word) || word.starts_with("..")) {
        return 0;
    }
    if (const std::size_t scheme = word.find("://"); scheme != nowhere) {
        return word.substr(0, scheme).ends_with("file") ? scheme - 4 : nowhere;
    }
    const std::size_t mark = word.find_first_of(":@");
    return mark != nowhere && isAbsolute(word.substr(mark + 1)) ? mark + 1 : nowhere;
}

/// The home folder of `C:\Users\Ann Lee\game` runs on into the next word.
std::size_t pathLength(std::string_view text) {
    const std::size_t length = wordLength(text);
    const std::vector<std::string> parts = partsOf(text.substr(0, length));
    if (parts.size() >= 2 && holdsHomes(parts[parts.size() - 2]) &&
        text.substr(length).starts_with(' ')) {
        const std::string_view next = text.substr(length + 1, wordLength(text.substr(length + 1)));
        if (next.find_first_of(separators) != nowhere && !isAbsolute(next)) {
            return length + 1 + next.size();
        }
    }
    return length;
}

/// One such as `/kick` is a command, and tells nothing.
std::string withoutPath(std::string_view word) {
    const std::string_view path = word.substr(word.starts_with("file://") ? 7 : 0);
    const std::vector<std::string> parts = partsOf(path);
    const bool tells = isPrivatePath(path) && (parts.size() > 1 || privateCount(parts) > 0 ||
                                               (path.starts_with("~/") && !parts.empty()));
    return tells ? shortEnd(path) : std::string(word);
}

/// Whether the text ends as `--token ` or `token=` does.
bool announcesToken(std::string_view text) {
    const std::string end = lowered(text.substr(text.size() - std::min<size_t>(text.size(), 12)));
    return std::ranges::any_of(std::initializer_list<const char*>{"--token ", "token=", "token=\"",
                                                                  "token='", "\"token\":\"",
                                                                  "\"token\": \""},
                               [&](const char* lead) { return end.ends_with(lead); });
}

} // namespace

bool isPrivatePath(std::string_view path) {
    return isAbsolute(path) || (path.starts_with("..") && privateCount(partsOf(path)) > 0);
}

std::string shortEnd(std::string_view path) {
    constexpr std::size_t longest = 2;
    const std::vector<std::string> parts = partsOf(path);
    const auto kept = std::span(parts).last(std::min(parts.size() - privateCount(parts), longest));
    return kept.empty() ? "home" : fmt::to_string(fmt::join(kept, "/"));
}

std::string withoutSecrets(std::string_view text) {
    constexpr std::size_t shortestToken = 4;
    constexpr std::string_view inPlaceOfToken = "…";
    std::string whole(text);
    if (const std::string token = environment("SEEDSCOPE_TOKEN"); token.size() >= shortestToken) {
        replaceAll(whole, token, inPlaceOfToken);
    }
    if (const std::string home = homeFolder(); home.find_first_of(aroundPaths) != nowhere) {
        replaceAll(whole, home, "/home/user"); // so that it is one word
    }
    std::string clean;
    for (std::string_view rest = whole; !rest.empty();) {
        std::size_t length = wordLength(rest);
        if (length == 0) {
            clean += rest[length++];
        } else if (announcesToken(clean)) {
            clean += inPlaceOfToken;
        } else if (const std::size_t start = pathStartIn(rest.substr(0, length));
                   start != nowhere) {
            length = start + pathLength(rest.substr(start));
            clean.append(rest, 0, start).append(withoutPath(rest.substr(start, length - start)));
        } else {
            clean.append(rest, 0, length);
        }
        rest.remove_prefix(length);
    }
    return clean;
}

std::string withoutMetadata(std::string_view png) {
    constexpr std::size_t signature = 8;
    constexpr std::size_t aroundData = 12; // length, type and checksum
    std::string clean(png.substr(0, signature));
    for (png.remove_prefix(clean.size()); png.size() >= aroundData;) {
        std::size_t length = 0;
        for (const char byte : png.substr(0, 4)) {
            length = length << 8U | static_cast<unsigned char>(byte);
        }
        const std::string_view chunk = png.substr(0, length + aroundData);
        const std::string_view type = chunk.substr(4, 4);
        if (type != "tEXt" && type != "iTXt" && type != "zTXt" && type != "eXIf") {
            clean += chunk;
        }
        png.remove_prefix(chunk.size());
    }
    return clean.append(png);
}

} // namespace seedscope

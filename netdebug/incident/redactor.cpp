#include "netdebug/incident/redactor.h"

#include "genlib/core/text.h"
#include "genlib/formats/privacy.h"
#include "netdebug/incident/addresses.h"

#include <pwd.h>
#include <unistd.h>

namespace seedscope {

using protocol::Role;

namespace {

constexpr std::size_t shortestToken = 4;
constexpr std::size_t mostTextsKept = 20'000;
constexpr std::size_t longestTextKept = 256;

std::vector<std::string> userNames() {
    std::vector<std::string> names;
    for (const char* variable : {"USER", "LOGNAME"}) {
        if (const char* value = std::getenv(variable)) {
            names.emplace_back(value);
        }
    }
    passwd account{};
    passwd* found = nullptr;
    std::vector<char> buffer(std::size_t{16} << 10U);
    if (getpwuid_r(getuid(), &account, buffer.data(), buffer.size(), &found) == 0 &&
        found != nullptr) {
        names.emplace_back(account.pw_name);
    }
    return names;
}

/// Such a name tells nothing, and within a sentence or as a `kind` it means something else.
bool isEverydayWord(const std::string& lower) {
    static const std::set<std::string> words{"bot",    "client", "game", "host",
                                             "player", "server", "user"};
    return lower.size() < 2 || words.contains(lower) ||
           lower.find_first_not_of("0123456789-. ") == std::string::npos;
}

/// "ann" ends in "ann_gun", "AnnGun" and "ann2", but not in "annex"; nor does "p1" in "p10".
bool wordsMeetAt(std::string_view text, std::size_t at) {
    if (at == 0 || at == text.size()) {
        return true;
    }
    const auto before = static_cast<unsigned char>(text[at - 1]);
    const auto after = static_cast<unsigned char>(text[at]);
    if (std::isalpha(before) != 0 && std::isalpha(after) != 0) {
        return std::islower(before) != 0 && std::isupper(after) != 0;
    }
    return std::isdigit(before) == 0 || std::isdigit(after) == 0;
}

/// Cuts out what follows `Bearer ` and the like.
void dropCredentials(std::string& text) {
    for (const std::string_view lead :
         {"bearer ", "token: ", "password=", "password: ", "secret="}) {
        const std::string lower = lowered(text);
        std::string clean;
        std::size_t from = 0;
        for (std::size_t at = 0; (at = lower.find(lead, from)) != std::string::npos;) {
            clean.append(text, from, at + lead.size() - from).append("…");
            from = std::min(lower.find_first_of(" \t\r\n,;&", at + lead.size()), text.size());
        }
        text = clean.append(text, from);
    }
}

} // namespace

Redactor::Redactor(Discretion discretion, std::span<const protocol::Hello> peers)
    : discretion_(std::move(discretion)) {
    for (const std::string& user : userNames()) {
        addWord(user, "user");
    }
    for (const protocol::Hello& hello : peers) {
        if (discretion_.peerNames && withWordsReplaced(withoutPrivate(hello.name)) == hello.name) {
            peers_[hello.name] = hello.name;
            peersTaken_.insert(hello.name);
        }
    }
    for (const protocol::Hello& hello : peers) {
        std::ignore = peer(hello.name, hello.role);
    }
}

void Redactor::addWord(const std::string& word, const std::string& standIn) {
    const std::string lower = lowered(trimmed(word));
    if (isEverydayWord(lower)) {
        return;
    }
    std::erase_if(words_, [&](const auto& each) { return each.first == lower; });
    const auto shorter = std::ranges::find_if(
        words_, [&](const auto& each) { return each.first.size() < lower.size(); });
    words_.emplace(shorter, lower, standIn);
    texts_.clear();
}

std::string Redactor::peer(const std::string& name, Role role) {
    if (const auto known = peers_.find(name); known != peers_.end()) {
        return known->second;
    }
    if (trimmed(name).empty() || (discretion_.peerNames && text(name) == name)) {
        return name;
    }
    std::string standIn = role == Role::Server ? "server" : "client-1";
    for (int number = 2; !peersTaken_.insert(standIn).second; ++number) {
        standIn = fmt::format("{}-{}", nameOf(role), number);
    }
    addWord(name, standIn);
    changed_ = changed_ || standIn != name;
    return peers_[name] = standIn;
}

std::string Redactor::about(const protocol::Hello& peer, std::string_view text) {
    return text.starts_with(peer.name)
               ? this->peer(peer.name, peer.role) + this->text(text.substr(peer.name.size()))
               : this->text(text);
}

std::string Redactor::build(std::string_view build) {
    // A version such as 1.4.0.12 is spelt as an address is.
    const bool isVersion = build.size() > 1 && build[1] == '.';
    const std::size_t length =
        isVersion ? std::min(build.find_first_not_of("0123456789."), build.size()) : 0;
    return build.substr(length).starts_with(':')
               ? text(build)
               : std::string(build.substr(0, length)) + text(build.substr(length));
}

std::string Redactor::withoutPrivate(std::string_view text) const {
    std::string clean(text);
    if (const std::string& token = discretion_.token; token.size() >= shortestToken) {
        clean.clear();
        for (std::size_t at = 0; (at = text.find(token)) != std::string_view::npos;) {
            clean.append(text.substr(0, at)).append("…");
            text.remove_prefix(at + token.size());
        }
        clean += text;
    }
    dropCredentials(clean);
    return withoutAddresses(withoutSecrets(clean));
}

std::string Redactor::withWordsReplaced(std::string_view text) const {
    const std::string lower = lowered(text);
    std::string clean;
    for (std::size_t at = 0; at < text.size();) {
        const auto standsHere = [&](const auto& word) {
            return lower.compare(at, word.first.size(), word.first) == 0 &&
                   wordsMeetAt(text, at + word.first.size());
        };
        const auto word =
            wordsMeetAt(text, at) ? std::ranges::find_if(words_, standsHere) : words_.end();
        clean += word != words_.end() ? std::string_view(word->second) : text.substr(at, 1);
        at += word != words_.end() ? word->first.size() : 1;
    }
    return clean;
}

std::string Redactor::text(std::string_view text) {
    std::string given(text);
    if (const auto known = texts_.find(given); known != texts_.end()) {
        return known->second;
    }
    std::string clean = withWordsReplaced(withoutPrivate(text));
    changed_ = changed_ || clean != text;
    if (text.size() <= longestTextKept && texts_.size() < mostTextsKept) {
        texts_.emplace(std::move(given), clean);
    }
    return clean;
}

std::string Redactor::name(std::string_view name) {
    const auto [known, isNew] = names_.try_emplace(std::string(name));
    if (isNew) {
        const std::string clean = text(name);
        known->second = clean;
        if (!namesTaken_.insert(clean).second) {
            known->second = fmt::format("{}#{}", clean, names_.size());
            namesTaken_.insert(known->second);
        }
    }
    return known->second;
}

} // namespace seedscope

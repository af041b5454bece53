#pragma once

#include "netdebug/protocol/messages.h"

#include <set>
#include <span>
#include <unordered_map>

namespace seedscope {

struct Discretion {
    bool peerNames = true;
    std::string token; ///< That the peers were let in with.
};

/// Takes out of what peers said all that a capture must not hold: tokens, addresses, the user's
/// name, absolute paths, and on request the peers' names.
class Redactor {
public:
    /// Peers are numbered in this order. Even where names may stay, one that tells a secret goes.
    Redactor(Discretion discretion, std::span<const protocol::Hello> peers);

    [[nodiscard]] std::string text(std::string_view text);

    /// For ids and the like: those that differ still do afterwards.
    [[nodiscard]] std::string name(std::string_view name);

    /// A peer's name, and a text that may begin with it, such as its label or a finding's summary.
    [[nodiscard]] std::string peer(const std::string& name, protocol::Role role);
    [[nodiscard]] std::string about(const protocol::Hello& peer, std::string_view text);

    [[nodiscard]] std::string build(std::string_view build);

    /// A message of the protocol. One with nothing to hide stays as it was spelt.
    [[nodiscard]] std::string line(std::string_view json);

    /// Members of an entity, with no braces around.
    [[nodiscard]] std::string members(std::string_view json);

    /// Whether anything has been taken out so far.
    [[nodiscard]] bool hasChanged() const { return changed_; }

private:
    class Walk;

    [[nodiscard]] std::string withoutPrivate(std::string_view text) const;
    [[nodiscard]] std::string withWordsReplaced(std::string_view text) const;
    void addWord(const std::string& word, const std::string& standIn);

    Discretion discretion_;
    std::map<std::string, std::string> peers_;
    std::set<std::string> peersTaken_;
    /// In lower case, the longest first, each with what stands in for it.
    std::vector<std::pair<std::string, std::string>> words_;
    std::unordered_map<std::string, std::string> texts_;
    std::unordered_map<std::string, std::string> names_;
    std::set<std::string> namesTaken_;
    bool changed_ = false;
};

} // namespace seedscope

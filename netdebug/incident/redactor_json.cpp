// Which parts of a message are the protocol's own words, and which are a peer's.
#include "netdebug/incident/redactor.h"

#include "genlib/core/text.h"
#include "netdebug/incident/addresses.h"

#include <nlohmann/json.hpp>

namespace seedscope {

using Json = nlohmann::ordered_json;
using protocol::Role;

namespace {

using Words = std::set<std::string_view>;

Words wordsIn(std::string_view text) {
    const std::vector<std::string_view> words = wordsOf(text);
    return {words.begin(), words.end()};
}

bool isProtocolKey(std::string_view key) {
    static const Words keys = wordsIn(
        "accepted box build by bytes_in bytes_out channel circle client digest epoch frames from "
        "game grid id ids image interp_delay kind labels legend level lines loss mode name offset "
        "origin partial pong props recipe rewound_to role rows rtt run seed seq shapes snapshot "
        "space target teleport text tick tick_rate tile_size to type up values walkable");
    return key.size() == 1 || keys.contains(key);
}

/// The values of these are the protocol's words too.
bool isChoice(std::string_view key, std::string_view value) {
    static const Words keys = wordsIn("mode role snapshot type up");
    static const Words values = wordsIn(
        "attack body client correction counters draw frame gap hello hit hurt interpolated late "
        "lost mark net ok pong predicted relevant resume server suspend world y -y z");
    return keys.contains(key) && values.contains(value);
}

bool namesSomething(std::string_view key) {
    static const Words keys = wordsIn("by channel id ids space target");
    return keys.contains(key);
}

bool endsWithAny(const std::string& key, std::string_view endings) {
    return std::ranges::any_of(wordsOf(endings),
                               [&](std::string_view end) { return key.ends_with(end); });
}

/// What stands in for any text under such a key, or nothing.
std::string_view standInUnder(std::string_view key) {
    if (isProtocolKey(key)) {
        return {};
    }
    const std::string lower = lowered(key);
    if (endsWithAny(lower, "token secret password authorization cookie apikey api_key") ||
        lower == "auth") {
        return "…";
    }
    const bool isPlace = endsWithAny(lower, "addr address hostname _host _ip endpoint");
    return isPlace || lower == "host" || lower == "ip" ? inPlaceOfAddress : "";
}

} // namespace

class Redactor::Walk {
public:
    Walk(Redactor& redactor, std::string_view json)
        : redactor_(redactor), json_(json), root_(Json::parse(json, nullptr, false)) {}

    std::string ofMessage() {
        type_ = root_.is_object() && root_["type"].is_string() ? root_["type"] : "";
        return result();
    }

    std::string result() {
        if (!root_.is_object()) {
            return "{}";
        }
        object(root_, 0);
        redactor_.changed_ = redactor_.changed_ || changed_;
        return changed_ ? root_.dump() : std::string(json_);
    }

private:
    void object(Json& members, int depth) {
        auto& list = members.get_ref<Json::object_t&>();
        std::vector<std::string> keys;
        bool renamed = false;
        for (auto& [key, member] : list) {
            if (depth > 0 || !special(key, member)) {
                value(key, member, depth);
            }
            keys.push_back(isProtocolKey(key) ? key : redactor_.name(key));
            renamed = renamed || keys.back() != key;
        }
        if (renamed) {
            Json::object_t fresh;
            for (auto& each : list) {
                fresh.emplace_back(keys[fresh.size()], std::move(each.second));
            }
            list = std::move(fresh);
            changed_ = true;
        }
    }

    void value(const std::string& key, Json& json, int depth) {
        // Further in, a number under such a key is more likely a part of the game.
        const bool maySay = json.is_string() || json.is_array() || (depth == 0 && !json.is_null());
        if (const std::string_view standIn = maySay ? standInUnder(key) : ""; !standIn.empty()) {
            set(json, std::string(standIn));
        } else if (json.is_object()) {
            object(json, depth + 1);
        } else if (json.is_array() && (type_ != "world" || key != "rows")) {
            for (Json& item : json) {
                value(key, item, depth + 1);
            }
        } else if (json.is_string()) {
            const auto& text = json.get_ref<const std::string&>();
            if (!isChoice(key, text)) {
                set(json, namesSomething(key) ? redactor_.name(text) : redactor_.text(text));
            }
        }
    }

    /// True for a member that has a meaning of its own in this type of message.
    bool special(const std::string& key, Json& json) {
        const bool isPeer =
            (type_ == "hello" && key == "name") || (type_ == "relevant" && key == "client");
        if (isPeer && json.is_number()) {
            const std::string name = redactor_.peer(json.dump(), Role::Client);
            return name == json.dump() || set(json, name);
        }
        if (!json.is_string()) {
            return false;
        }
        const auto& text = json.get_ref<const std::string&>();
        if (isPeer) {
            return set(json, redactor_.peer(text, Role::Client));
        }
        if (type_ == "hello" && key == "build") {
            return set(json, redactor_.build(text));
        }
        if (type_ == "mark" && key == "image") {
            // A game's own picture shows its players' names.
            return redactor_.discretion_.peerNames || set(json, "");
        }
        // A peer that is named after a generator must not cost the level.
        return type_ == "world" && key == "recipe" && set(json, redactor_.withoutPrivate(text));
    }

    bool set(Json& json, const std::string& text) {
        if (!json.is_string() || json.get_ref<const std::string&>() != text) {
            json = text;
            changed_ = true;
        }
        return true;
    }

    Redactor& redactor_;
    std::string_view json_;
    Json root_;
    std::string type_;
    bool changed_ = false;
};

std::string Redactor::line(std::string_view json) {
    return Walk(*this, json).ofMessage();
}

std::string Redactor::members(std::string_view json) {
    const std::string whole = fmt::format("{{{}}}", json);
    const std::string clean = Walk(*this, whole).result();
    return clean.substr(1, clean.size() - 2);
}

} // namespace seedscope

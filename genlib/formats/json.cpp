#include "genlib/formats/json.h"

#include "genlib/core/text.h"

#include <nlohmann/json.hpp>

#include <set>

namespace seedscope {

using nlohmann::json;

namespace {

constexpr std::size_t mostBytes = std::size_t{256} << 10U;
constexpr int mostDepth = 8;

json withLowerKeys(json value) {
    if (value.is_array()) {
        std::transform(value.begin(), value.end(), value.begin(), withLowerKeys);
    }
    if (!value.is_object()) {
        return value;
    }
    json lower = json::object();
    for (const auto& [key, member] : value.items()) {
        lower[lowered(trimmed(key))] = withLowerKeys(std::move(member));
    }
    return lower;
}

} // namespace

Result<json> parseUsersJson(std::string_view text) {
    if (text.size() > mostBytes) {
        return badInput("it is larger than the limit of {} KB.", mostBytes >> 10U);
    }
    std::vector<std::set<std::string>> keysByDepth(mostDepth + 1);
    const auto check = [&](int depth, json::parse_event_t event, const json& parsed) {
        if (depth >= mostDepth) {
            throw std::invalid_argument(fmt::format("it nests more than {} deep.", mostDepth));
        }
        if (event == json::parse_event_t::object_start) {
            keysByDepth[depth + 1].clear();
        } else if (event == json::parse_event_t::key) {
            const auto& key = parsed.get_ref<const std::string&>();
            if (!keysByDepth[depth].insert(lowered(trimmed(key))).second) {
                throw std::invalid_argument(inQuotes(key) + " stands twice: keep one.");
            }
        }
        return true;
    };
    try {
        json document = json::parse(text, check);
        if (!document.is_object()) {
            return badInput("it should hold one JSON object, in curly brackets.");
        }
        return withLowerKeys(std::move(document));
    } catch (const json::exception& error) {
        // The library's message names the line and the cause, between its id and raw input.
        std::string_view message = error.what();
        message.remove_prefix(message.find("] ") + 2);
        return badInput("not JSON in UTF-8: {}.",
                        message.substr(0, std::min<std::size_t>(message.find("; last read"), 200)));
    } catch (const std::invalid_argument& error) {
        return badInput("{}", error.what());
    }
}

std::string jsonString(std::string_view text) {
    return json(text).dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string toJson(const Value& value) {
    return std::holds_alternative<std::string>(value) ? jsonString(toText(value)) : toText(value);
}

} // namespace seedscope

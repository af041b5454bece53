#pragma once

#include "genlib/core/result.h"
#include "genlib/core/text.h"
#include "netdebug/protocol/messages.h"

#include <simdjson.h>

#include <stdexcept>

// The parser's own view of JSON. Nothing else includes this.
namespace seedscope::protocol {

/// Unwinds from a field deep in a line to `Parser::parse`, which returns it as an error.
struct Malformed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A JSON value that knows its name, so that a wrong one can say what would have worked.
class Field {
public:
    Field(std::string_view name, simdjson::dom::element value) : name_(name), value_(value) {}

    [[nodiscard]] bool isNull() const { return value_.is_null(); }
    [[nodiscard]] bool isText() const { return value_.is_string(); }
    [[nodiscard]] std::string json() const { return simdjson::minify(value_); }

    [[noreturn]] void refuse(std::string_view wanted) const {
        throw Malformed(fmt::format("'{}' must be {}, not {}", name_, wanted, inQuotes(json())));
    }

    [[nodiscard]] simdjson::dom::object object() const {
        return as<simdjson::dom::object>("an object");
    }
    [[nodiscard]] simdjson::dom::array array() const { return as<simdjson::dom::array>("a list"); }
    [[nodiscard]] bool flag() const { return as<bool>("true or false"); }
    [[nodiscard]] std::string_view view() const { return as<std::string_view>("text"); }
    [[nodiscard]] std::string text() const { return std::string(view()); }

    /// Text as it is and anything else as JSON, for values that are only shown or compared.
    [[nodiscard]] std::string spelling() const { return value_.is_string() ? text() : json(); }

    [[nodiscard]] std::string name() const {
        std::string name = value_.is_number() ? json() : text();
        if (name.size() > longestName) {
            refuse(fmt::format("at most {} bytes long", longestName));
        }
        return name;
    }

    [[nodiscard]] double number() const {
        const auto number = as<double>("a number");
        if (std::abs(number) > largestNumber) {
            refuse("a number from -1e15 to 1e15");
        }
        return number;
    }

    [[nodiscard]] double amount() const {
        const double amount = number();
        if (amount < 0) {
            refuse("0 or more");
        }
        return amount;
    }

    /// Some engines have only one type of number, and write 7 as 7.0.
    [[nodiscard]] std::int64_t whole() const {
        const double whole = number();
        if (whole != std::trunc(whole)) {
            refuse("a whole number");
        }
        return static_cast<std::int64_t>(whole);
    }

    [[nodiscard]] Vec3 point() const {
        constexpr std::string_view wanted = "a list of 2 or 3 numbers from -1e15 to 1e15";
        double axes[3] = {};
        std::size_t count = 0;
        for (const simdjson::dom::element axis : as<simdjson::dom::array>(wanted)) {
            if (count == 3 || axis.get(axes[count]) != simdjson::SUCCESS ||
                std::abs(axes[count]) > largestNumber) {
                refuse(wanted);
            }
            ++count;
        }
        if (count < 2) {
            refuse(wanted);
        }
        return {axes[0], axes[1], axes[2]};
    }

    [[nodiscard]] Id id() const {
        if (value_.is_uint64()) {
            return {value_.get_uint64().value_unsafe()};
        }
        if (!value_.is_string() && !value_.is_number()) {
            refuse("text or a whole number");
        }
        const std::string word =
            value_.is_string() || value_.is_int64() ? name() : std::to_string(whole());
        if (word.empty()) {
            refuse("at least one character long");
        }
        return Id::spelt(word);
    }

    /// The enumerator at the place that this word has among `words`.
    template <class Enum>
    [[nodiscard]] Enum choice(std::initializer_list<std::string_view> words) const {
        const auto* found = std::ranges::find(words, view());
        if (found == words.end()) {
            refuse(listed(std::vector<std::string>(words.begin(), words.end())));
        }
        return static_cast<Enum>(found - words.begin());
    }

    template <class Read>
    [[nodiscard]] auto list(Read read) const {
        const simdjson::dom::array items = array();
        std::vector<std::invoke_result_t<Read, const Field&>> list;
        list.reserve(items.size());
        for (const simdjson::dom::element item : items) {
            list.push_back(std::invoke(read, Field(name_, item)));
        }
        return list;
    }

    /// A member that may be left out. Many JSON writers say null for that.
    [[nodiscard]] std::optional<Field> find(std::string_view key) const {
        simdjson::dom::element member;
        if (object()[key].get(member) != simdjson::SUCCESS || member.is_null()) {
            return std::nullopt;
        }
        return Field(key, member);
    }

    template <class Read>
    [[nodiscard]] auto maybe(std::string_view key, Read read) const {
        const std::optional<Field> member = find(key);
        return member ? std::optional(std::invoke(read, *member)) : std::nullopt;
    }

    Field operator[](std::string_view key) const {
        if (const std::optional<Field> member = find(key)) {
            return *member;
        }
        throw Malformed(fmt::format("'{}' is missing from {}", key, inQuotes(json())));
    }

private:
    template <class T>
    [[nodiscard]] T as(std::string_view wanted) const {
        T value{};
        if (value_.get(value) != simdjson::SUCCESS) {
            refuse(wanted);
        }
        return value;
    }

    std::string_view name_;
    simdjson::dom::element value_;
};

} // namespace seedscope::protocol

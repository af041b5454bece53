#include "tests/capture/random_stream.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

namespace seedscope::test {
namespace {

/// Its JSON has single quotes for double ones.
class Inventor {
public:
    explicit Inventor(std::uint64_t seed) : random_(seed), style_(seed % 6), tidy_(seed % 4 < 2) {}

    std::string line() {
        t_ += one(3) ? 0 : static_cast<double>(below(40)) / 1000;
        return one(3) ? other() : frame();
    }

    static constexpr const char* hello =
        "{'type':'hello','v':1,'role':'client','name':'p1','run':'a','mood':[1.0,2]}";

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    bool one(std::size_t in) { return below(in) == 0; }

    std::string pick(std::initializer_list<const char*> choices) {
        return choices.begin()[below(choices.size())];
    }

    std::string number(double near = 0) {
        if (one(tidy_ ? 200 : 8)) {
            return pick({"-0.0", "0", "-0.000", "1e15", "-1E+3", "5e-324",
                         "2.2250738585072014e-308", "7.0", "0.1000000000000000055511151231257827",
                         "999999999999999", "1.5e-7"});
        }
        const double value = 100 * std::sin(near + t_) + static_cast<double>(random_()) * 1e-21;
        switch (tidy_ ? style_ : below(6)) {
        case 0:
            return fmt::format("{:.3f}", value);
        case 1:
            return fmt::to_string(value);
        case 2:
            return fmt::to_string(static_cast<float>(value));
        case 3:
            return fmt::to_string(double{static_cast<float>(value)});
        case 4:
            return fmt::to_string(std::sqrt(below(5) + 2));
        default:
            return fmt::to_string(std::lround(value));
        }
    }

    std::string point(double near = 0) {
        return fmt::format("[{},{}{}]", number(near), number(near + 1),
                           one(4) ? "," + number(near) : "");
    }

    std::string anything() {
        return one(2) ? number()
                      : pick({"null", "true", "18446744073709551615", "-9223372036854775808",
                              "9007199254740993", "30.0", "'a 1, \\'b\\' \\\\'",
                              "'\\u0001\\n\xc3\xa9}'", "{'a':[1,{'b':-2.50}],'':[]}", "-0"});
    }

    std::string maybe(std::size_t in, std::string_view name, const std::string& value) {
        return one(in) ? fmt::format(",'{}':{}", name, value) : "";
    }

    std::string id(std::size_t which) {
        constexpr const char* odd[] = {"18446744073709551615", "-3",   "'rat'", "'07'",
                                       "'\\u00e9\\'\\n'",      "'-4'", "1.0e3"};
        if (!tidy_ && which < std::size(odd)) {
            return odd[which];
        }
        return which % 5 == 0 ? fmt::format("'n{}'", which)
               : one(9)       ? fmt::format("'{}'", which)
                              : fmt::to_string(which);
    }

    std::string entity(std::size_t which) {
        const auto near = static_cast<double>(which);
        std::string text = fmt::format("{{'id':{},'p':{}", id(which), point(near));
        text += maybe(3, "v", one(tidy_ ? 300 : 9) ? "null" : point(near));
        text += maybe(3, "r", number(near));
        text += maybe(20, "kind", pick({"'rat'", "'b\\'at'", "''", "null", "7"}));
        text += maybe(30, "mode", pick({"'predicted'", "'interpolated'"}));
        text +=
            maybe(30, "shapes",
                  pick({"[]", "[{'box':[1,2,3]},{'circle':0.1,'offset':[1,0],'role':'hurt'}]"}));
        text += maybe(10, "props", one(5) ? "{}" : "{'hp':" + anything() + "}");
        text += maybe(15, "teleport", pick({"true", "false"}));
        return text + maybe(20, "later", anything()) + "}";
    }

    std::string frame() {
        if (one(4) || present_.empty()) {
            present_.clear();
            for (std::size_t which = 0; which < 16; ++which) {
                if (!one(4)) {
                    present_.insert(one(6) ? present_.begin() : present_.end(), which);
                }
            }
        }
        std::vector<std::string> entities(one(20) ? 0 : present_.size());
        std::transform(present_.begin(), present_.begin() + std::ssize(entities), entities.begin(),
                       [this](std::size_t which) { return entity(which); });
        std::string head = maybe(2, "tick", one(30) ? "-4.0" : fmt::to_string(++tick_));
        head += maybe(3, "partial", one(9) ? "false" : "true");
        return timed("frame",
                     fmt::format("{},'e':[{}]", head, fmt::join(entities, one(9) ? ", " : ",")));
    }

    std::string timed(std::string_view type, const std::string& members) {
        const std::string space = maybe(3, "space", pick({"'a'", "'a'", "'b c'", "''", "5"}));
        return fmt::format("{{'type':'{}','t':{}{}{}{}}}", type, t_, space, members,
                           maybe(15, "extra", anything()));
    }

    std::string other() {
        const std::string bulk(one(2) ? 2000 : 4, one(2) ? '#' : '.');
        switch (below(12)) {
        case 0:
            return one(3) ? hello : timed(pick({"suspend", "resume"}), "");
        case 1:
            return timed("net", fmt::format(",'rtt':0.{}", below(1000)));
        case 2:
            return timed("counters", fmt::format(",'values':{{'c{}':{}}}", below(4), number()));
        case 3:
            return timed("draw", fmt::format(",'channel':'d{}','lines':[[{},{}]]", below(3),
                                             point(), point()));
        case 4:
            return timed("mark", fmt::format(",'text':'m{}','image':'{}'", below(100), bulk));
        case 5:
            return timed(
                "world",
                fmt::format(",'seed':{},'grid':{{'rows':['{}'],'legend':{{'#':{{}},'.':{{}}}}}}",
                            random_(), bulk));
        case 6:
            return timed("relevant",
                         fmt::format(",'client':'p1','ids':[{},{}]", id(below(16)), id(below(16))));
        case 7:
            return timed("hit", fmt::format(",'id':{},'by':1,'target':'rat'", below(100)));
        case 8:
            return timed("correction", fmt::format(",'id':1,'from':{},'to':{}", point(), point()));
        case 9:
            return timed("gap", ",'frames':2");
        case 10:
            return fmt::format("{{'type':'pong','n':{},'t':{}}}", below(100), t_);
        default:
            return "{ 'type' : 'later', 'x':\t" + anything() + " }";
        }
    }

    std::mt19937_64 random_;
    std::size_t style_;
    bool tidy_; ///< Mostly spelt the usual way, with one kind of number.
    double t_ = 0;
    int tick_ = 0;
    std::vector<std::size_t> present_;
};

} // namespace

std::string randomStream(std::uint64_t seed, int lines) {
    Inventor inventor(seed);
    std::string text = std::string(Inventor::hello) + '\n';
    for (int line = 1; line < lines; ++line) {
        text += inventor.line() + '\n';
    }
    std::ranges::replace(text, '\'', '"');
    return text;
}

} // namespace seedscope::test

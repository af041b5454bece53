#include "tests/bench/crowds.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace seedscope::bench {
namespace {

double between(std::mt19937_64& random, double low, double high) {
    return std::lerp(low, high, static_cast<double>(random() >> 11U) * 0x1p-53);
}

enum class Digits { Three, Double, SingleInFull, Single };

std::string spelt(double value, Digits digits) {
    switch (digits) {
    case Digits::Three:
        return fmt::format(FMT_COMPILE("{:.3f}"), value);
    case Digits::Double:
        return fmt::to_string(value);
    case Digits::SingleInFull:
        return fmt::to_string(double{static_cast<float>(value)});
    default:
        return fmt::to_string(static_cast<float>(value));
    }
}

std::string spelt(const Vec3& point, Digits digits) {
    return '[' + spelt(point.x, digits) + ',' + spelt(point.y, digits) + ']';
}

std::string line(std::string_view type, double t, std::string_view members) {
    return fmt::format(R"({{"type":"{}","t":{:.5f},{}}})", type, t, members) + '\n';
}

double timeOf(int frame) {
    return static_cast<double>(frame) / frameRate;
}

struct Crowd {
    int count = 1000;
    int moving = 1000;
    Digits digits = Digits::Three;
    bool shuffled = false;
    bool named = false;
    bool uneven = false; ///< In time, as a client's frames are.
    bool traits = false; ///< With every frame.
    int sent = 0;        ///< In each partial frame after the first.
    int loop = 0;        ///< Frames after which all happens again.

    Script operator()() const {
        std::vector<int> order(count);
        std::iota(order.begin(), order.end(), 0);
        return [*this, walkers = Walkers(count, moving), order, random = std::mt19937_64(2),
                t = 0.0](int frame) mutable {
            const double step = (uneven ? between(random, 0.8, 1.2) : 1) / frameRate;
            if (loop > 0 && frame % loop == 0) {
                walkers = Walkers(count, moving);
            }
            const std::vector<Vec3>& places = walkers.step(step);
            const bool partial = sent > 0 && frame > 0;
            const int listed = partial ? sent : count;
            std::string text = partial ? R"("partial":true,"e":[)" : R"("e":[)";
            for (int row = 0; row < listed; ++row) {
                if (shuffled) {
                    std::swap(order[row], order[row + random() % (count - row)]);
                }
                text += entity(order[row], places[order[row]], frame);
            }
            text.back() = ']';
            return line("frame", t += step, text);
        };
    }

    [[nodiscard]] std::string entity(int id, const Vec3& place, int frame) const {
        const std::string name =
            named ? fmt::format(R"("{:016x}")",
                                std::mt19937_64::result_type(id + 1) * 0x9e3779b97f4a7c15U)
                  : fmt::to_string(id);
        const std::string more =
            traits
                ? fmt::format(R"(,"kind":"rat","shapes":[{{"box":[32,32]}}],"props":{{"hp":{}}})",
                              100 - (frame + 37 * id) / 200 % 100)
                : "";
        return R"({"id":)" + name + R"(,"p":)" + spelt(place, digits) + more + "},";
    }
};

Script statistics(Digits digits) {
    return [digits, random = std::mt19937_64(3)](int frame) mutable {
        return line("counters", timeOf(frame),
                    fmt::format(R"("values":{{"frameTime":{},"drawCalls":{},"vertexCount":{}}})",
                                spelt(between(random, 0.01, 0.02), digits), 200 + random() % 20,
                                90000 + random() % 5000)) +
               line("net", timeOf(frame),
                    fmt::format(R"("rtt":{},"loss":0,"snapshot":"ok")",
                                spelt(between(random, 0.04, 0.06), digits)));
    };
}

Script drawings(int points, int moving) {
    return [walkers = Walkers(points, moving)](int frame) mutable {
        std::string text = R"("channel":"paths","lines":[[)";
        for (const Vec3& place : walkers.step()) {
            text += spelt(place, Digits::Three) + ',';
        }
        text.back() = ']';
        return line("draw", timeOf(frame), text + ']');
    };
}

Script trail() {
    return [walker = Walkers(1), points = std::vector<std::string>()](int frame) mutable {
        points.push_back(spelt(walker.step()[0], Digits::Double));
        points.erase(points.begin(),
                     points.end() - std::min<std::ptrdiff_t>(100, std::ssize(points)));
        return line("draw", timeOf(frame),
                    fmt::format(R"("channel":"trail","lines":[[{}]])", fmt::join(points, ",")));
    };
}

Script relevance() {
    return [random = std::mt19937_64(4), seen = std::vector<bool>(1000)](int frame) mutable {
        seen[random() % seen.size()].flip();
        std::string ids = "1000";
        for (std::size_t id = 0; id < seen.size(); ++id) {
            ids += seen[id] ? fmt::format(",{}", id) : "";
        }
        return line("relevant", timeOf(frame), fmt::format(R"("client":"p1","ids":[{}])", ids));
    };
}

Script noise(int values) {
    return [values, random = std::mt19937_64(5)](int frame) mutable {
        const auto next = [&] {
            const double share =
                values > 0 ? static_cast<double>(random() % values) : between(random, 0, 1);
            return 1000 * std::sin(share + 1);
        };
        std::string text = R"("e":[)";
        for (int id = 0; id < 100; ++id) {
            text += Crowd{.digits = Digits::Double}.entity(id, {next(), next()}, frame);
        }
        text.back() = ']';
        return line("frame", timeOf(frame), text);
    };
}

Script pictures() {
    return [random = std::mt19937_64(6)](int frame) mutable {
        constexpr std::string_view base64 =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::string image(frame % frameRate == 0 ? 200'000 : 0, ' ');
        std::ranges::generate(image, [&] { return base64[random() % 64]; });
        return image.empty() ? ""
                             : line("mark", timeOf(frame),
                                    fmt::format(R"("text":"look","image":"{}")", image));
    };
}

} // namespace

Walkers::Walkers(int count, int moving) : places_(count), legs_(count), moving_(moving) {
    for (Vec3& place : places_) {
        place = {between(random_, 0, 2000), between(random_, 0, 2000)};
    }
}

const std::vector<Vec3>& Walkers::step(double seconds) {
    for (std::size_t index = 0; index < places_.size(); ++index) {
        if (std::cmp_greater_equal(index * 387 % 1000, moving_)) {
            continue;
        }
        Leg& leg = legs_[index];
        leg.left -= seconds;
        if (leg.left <= 0) {
            const double angle = between(random_, 0, 6.283);
            leg = {Vec3{std::cos(angle), std::sin(angle)} * between(random_, 30, 120),
                   between(random_, 1, 5)};
        }
        places_[index] = places_[index] + leg.velocity * seconds;
    }
    return places_;
}

std::string helloOf(std::string_view role) {
    return fmt::format(R"({{"type":"hello","v":1,"role":"{0}","name":"{0}","epoch":0}})", role) +
           '\n';
}

const std::vector<Scenario>& scenarios() {
    static const std::vector<Scenario> all{
        {"crowd", 20, Crowd{}, true},
        {"crowd-of-10000", 4, Crowd{.count = 10'000}, true},
        {"crowd-uneven-frames", 10, Crowd{.uneven = true}},
        {"crowd-with-traits", 10, Crowd{.traits = true}, true},
        {"named", 10, Crowd{.named = true}, true},
        {"shuffled", 10, Crowd{.shuffled = true}, true},
        {"doubles", 10, Crowd{.digits = Digits::Double}, true},
        {"float32-in-full", 10, Crowd{.digits = Digits::SingleInFull}},
        {"float32", 10, Crowd{.digits = Digits::Single}},
        {"standing", 120, Crowd{.moving = 0, .digits = Digits::Double, .named = true}},
        {"standing-but-5", 120, Crowd{.moving = 5, .digits = Digits::Double}},
        {"standing-shuffled", 20, Crowd{.moving = 0, .shuffled = true}},
        {"partial", 120,
         Crowd{.count = 5000, .digits = Digits::Double, .shuffled = true, .sent = 10}},
        {"patrol", 600, Crowd{.count = 20, .digits = Digits::Double, .loop = 600}},
        {"tiny-frames", 3600, Crowd{.count = 1, .moving = 0}},
        {"small-frames", 600, Crowd{.count = 5, .uneven = true}, true},
        {"noise", 60, [] { return noise(0); }},
        {"few-values", 60, [] { return noise(100); }},
        {"counters-and-net", 1200, [] { return statistics(Digits::Three); }, true},
        {"counters-in-full", 1200, [] { return statistics(Digits::Double); }},
        {"drawings", 60, [] { return drawings(200, 1000); }, true},
        {"still-drawing", 120, [] { return drawings(1000, 0); }},
        {"trail", 240, trail},
        {"relevant", 240, relevance},
        {"pictures", 300, pictures},
    };
    return all;
}

} // namespace seedscope::bench

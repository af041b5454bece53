#include "netdebug/capture/codec/number_column.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <unordered_map>

namespace seedscope::capture {
namespace {

using Word = std::uint64_t; // Differences wrap around, and so come back exactly.

/// How doubles become whole numbers: 0 to 22 is a number of decimals.
using Scale = unsigned;
constexpr Scale mostDecimals = 22;
constexpr Scale singles = 23;
constexpr Scale doubles = 24;
constexpr Scale listed = 25; ///< The column holds places in a list of its values.

enum class Guess : std::uint8_t { Zero, Last, Line, PacedLine };

constexpr unsigned negativeZero = Tokens::firstSpecial;
constexpr unsigned misfit = negativeZero + 1; ///< Its eight bytes follow.
constexpr unsigned sameMisfit = negativeZero + 2;

constexpr double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                           1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

Word bitsOf(double value) {
    return std::bit_cast<Word>(value);
}

/// Turns sign and magnitude into two's complement and back, so that near values stay near.
template <class Signed>
Signed ordered(Signed bits) {
    return bits < 0 ? bits ^ std::numeric_limits<Signed>::max() : bits;
}

inline double valueOf(Word word, Scale scale) {
    if (scale <= mostDecimals) {
        return static_cast<double>(static_cast<std::int64_t>(word)) / tens[scale];
    }
    return scale == singles ? std::bit_cast<float>(ordered(static_cast<std::int32_t>(word)))
                            : std::bit_cast<double>(ordered(static_cast<std::int64_t>(word)));
}

/// False unless `valueOf` gives the same bits back.
inline bool fits(double value, Scale scale, Word& word) {
    if (scale == doubles) {
        word = ordered(std::bit_cast<std::int64_t>(value));
        return true;
    }
    const double scaled = scale == singles ? value : value * tens[scale];
    if (!(std::abs(scaled) < 1e15)) {
        return false;
    }
    word = scale == singles ? ordered(std::bit_cast<std::int32_t>(static_cast<float>(value)))
                            : static_cast<std::int64_t>(scaled + std::copysign(0.5, scaled));
    return bitsOf(valueOf(word, scale)) == bitsOf(value);
}

struct History {
    Word last = 0;
    Word step = 0;
    Word misfit = 0;
    bool begun = false;

    [[nodiscard]] Word guess(Guess how, Word pace) const {
        switch (how) {
        case Guess::Zero:
            return 0;
        case Guess::Last:
            return last;
        case Guess::Line:
            return last + step;
        default:
            return last + static_cast<Word>(static_cast<std::int64_t>(step) >> 16) * pace +
                   (((step & 0xffffU) * pace + 0x8000U) >> 16U);
        }
    }

    void begin(double value, Scale scale) {
        Word word = 0;
        *this = {fits(value, scale, word) ? word : 0, 0, bitsOf(value), true};
    }

    void advance(Word word) {
        step = word - last;
        last = word;
    }
};

struct Method {
    Scale scale = 0;
    Guess guess = Guess::Last;
};

/// Calls `visit(index, series, pace)` for each value.
template <class Visit>
void forEachValue(const Series& series, Visit visit) {
    const Series::Run whole{series.values};
    const std::uint32_t* of = series.of.empty() ? nullptr : series.of.data();
    std::size_t index = 0;
    for (const Series::Run run : series.runs.empty() ? std::span(&whole, 1) : series.runs) {
        for (; index < run.end; ++index) {
            visit(index, of != nullptr ? of[index] : 0, run.pace);
        }
    }
}

template <class Writer>
inline void encode(double value, Method method, Word pace, History& history, Writer& writer) {
    Word word = 0;
    if (fits(value, method.scale, word)) [[likely]] {
        writer.put(zigzag(word - history.guess(method.guess, pace)));
        history.advance(word);
    } else if (value == 0) {
        writer.special(negativeZero);
        history.advance(0);
    } else if (bitsOf(value) == history.misfit) {
        writer.special(sameMisfit);
    } else {
        writer.special(misfit);
        writer.low(history.misfit = bitsOf(value), 8);
    }
}

/// Stands in for a `TokenWriter`.
struct BitCounter {
    std::size_t bits = 0;

    void put(Word value) { bits += std::bit_width(value) + (value != 0 ? 1 : 0); }
    void special(unsigned /*token*/) { bits += 4; }
    void low(Word /*value*/, unsigned size) { bits += 8 * size; }
};

struct Sample {
    double value = 0;
    std::uint32_t pace = 0;
    bool first = false;
};

/// Stretches of a few series, from where they change: what stands still is free by any method.
std::vector<Sample> sampleOf(std::span<const double> values, const Series& series) {
    constexpr std::size_t mostStretches = 12;
    const std::size_t length = series.count < 4 ? 96 : 32;
    const std::size_t spacing = std::max(values.size() / mostStretches, 4 * length);
    struct Watch {
        double last = std::nan("");
        std::uint32_t stretch = 0; ///< From 1.
    };
    std::vector<Watch> watches(series.count);
    std::vector<std::vector<Sample>> stretches;
    std::size_t due = 0;
    forEachValue(series, [&](std::size_t index, std::uint32_t which, std::uint32_t pace) {
        Watch& watch = watches[which];
        const double value = values[index];
        if (index >= due && watch.stretch == 0 && value != watch.last && !std::isnan(watch.last))
            [[unlikely]] {
            stretches.push_back({{watch.last, pace, true}});
            watch.stretch = stretches.size();
            // An odd spacing does not pick the same entity of every frame.
            due = index + spacing + 7 * stretches.size();
        }
        if (watch.stretch != 0) [[unlikely]] {
            std::vector<Sample>& stretch = stretches[watch.stretch - 1];
            stretch.push_back({value, pace});
            watch.stretch = stretch.size() < length ? watch.stretch : 0;
        }
        watch.last = value;
    });
    std::vector<Sample> sample;
    for (const std::vector<Sample>& stretch : stretches) {
        sample.insert(sample.end(), stretch.begin(), stretch.end());
    }
    return sample;
}

std::set<Scale> scalesFor(std::span<const Sample> sample) {
    std::vector<Scale> needed;
    for (const Sample& each : sample) {
        Word word = 0;
        Scale scale = 0;
        while (scale <= mostDecimals && !fits(each.value, scale, word)) {
            ++scale;
        }
        if (scale <= mostDecimals) {
            needed.push_back(scale);
        }
    }
    std::ranges::sort(needed);
    std::set<Scale> scales{singles, doubles};
    if (!needed.empty()) {
        scales.insert(
            {needed[needed.size() * 9 / 10], needed[needed.size() * 49 / 50], needed.back()});
    }
    return scales;
}

Method methodFor(std::span<const double> values, const Series& series, bool mayList) {
    const std::vector<Sample> sample = sampleOf(values, series);
    if (sample.empty()) {
        return {doubles};
    }
    Method best;
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    for (const Scale scale : scalesFor(sample)) {
        for (const Guess guess : {Guess::Last, Guess::Line, Guess::PacedLine, Guess::Zero}) {
            BitCounter counter;
            History history;
            for (const Sample& each : sample) {
                each.first ? history.begin(each.value, scale)
                           : encode(each.value, {scale, guess}, each.pace, history, counter);
            }
            if (counter.bits < fewest) {
                fewest = counter.bits;
                best = {scale, guess};
            }
        }
    }
    std::vector<Word> changes;
    for (const Sample& each : sample) {
        if (changes.empty() || changes.back() != bitsOf(each.value)) {
            changes.push_back(bitsOf(each.value));
        }
    }
    std::ranges::sort(changes);
    const std::size_t repeats = std::ranges::unique(changes).size();
    const bool fewValues = repeats > changes.size() / 8 && fewest > 16 * changes.size();
    return mayList && fewValues ? Method{listed} : best;
}

/// Gives the first value of each series, and writes the others.
std::vector<double> encodeAll(std::span<const double> values, const Series& series, Method method,
                              Output& output) {
    std::vector<History> histories(series.count);
    std::vector<double> firsts;
    TokenWriter writer(values.size());
    forEachValue(series, [&](std::size_t index, std::uint32_t which, std::uint32_t pace) {
        History& history = histories[which];
        if (history.begun) [[likely]] {
            encode(values[index], method, pace, history, writer);
        } else {
            history.begin(firsts.emplace_back(values[index]), method.scale);
        }
    });
    output.whole(method.scale);
    output.whole(static_cast<unsigned>(method.guess));
    writer.writeTo(output);
    return firsts;
}

std::vector<double> decodeAll(const Series& series, std::span<const double> firsts, Input& input) {
    const std::uint64_t scale = input.whole();
    const std::uint64_t how = input.whole();
    TokenReader reader(input);
    require(scale <= doubles && how <= static_cast<unsigned>(Guess::PacedLine) &&
            series.values == firsts.size() + reader.left());
    std::vector<History> histories(series.count);
    std::vector<double> values(series.values);
    forEachValue(series, [&](std::size_t index, std::uint32_t which, std::uint32_t pace) {
        History& history = histories[which];
        if (!history.begun) [[unlikely]] {
            require(!firsts.empty());
            history.begin(values[index] = firsts.front(), scale);
            firsts = firsts.subspan(1);
        } else if (const unsigned token = reader.token(); token < negativeZero) [[likely]] {
            history.advance(history.guess(static_cast<Guess>(how), pace) +
                            unzigzag(reader.valueOf(token)));
            values[index] = valueOf(history.last, scale);
        } else if (token == negativeZero) {
            history.advance(0);
            values[index] = -0.0;
        } else {
            history.misfit = token == misfit ? reader.low(8) : history.misfit;
            values[index] = std::bit_cast<double>(history.misfit);
        }
    });
    return values;
}

void packList(std::span<const double> values, Output& output) {
    output.whole(values.size());
    if (values.empty()) {
        return;
    }
    output.number(values.front());
    if (values.size() > 1) {
        const Series one{values.size()};
        encodeAll(values, one, methodFor(values, one, false), output);
    }
}

std::vector<double> unpackList(Input& input) {
    const std::size_t size = input.count();
    if (size == 0) {
        return {};
    }
    const std::vector<double> first{input.number()};
    return size == 1 ? first : decodeAll({size}, first, input);
}

} // namespace

void packNumbers(std::span<const double> values, const Series& series, Output& starts,
                 Output& rest) {
    if (values.empty()) {
        return;
    }
    Method method = methodFor(values, series, true);
    std::vector<double> list;
    std::vector<double> places;
    if (method.scale == listed) {
        std::unordered_map<Word, double> placeOf;
        for (const double value : values) {
            const auto [place, isNew] = placeOf.try_emplace(bitsOf(value), list.size());
            places.push_back(place->second);
            if (isNew) {
                list.push_back(value);
            }
        }
        if (list.size() > values.size() / 2) {
            list.clear();
        } else {
            values = places;
        }
        method = methodFor(values, series, false);
    }
    Output coded;
    packList(list, starts);
    packList(encodeAll(values, series, method, coded), starts);
    rest.append(coded);
}

std::vector<double> unpackNumbers(const Series& series, Input& starts, Input& rest) {
    if (series.values == 0) {
        return {};
    }
    const std::vector<double> list = unpackList(starts);
    const std::vector<double> firsts = unpackList(starts);
    std::vector<double> values = decodeAll(series, firsts, rest);
    for (double& value : list.empty() ? std::span<double>() : values) {
        require(value >= 0 && value < static_cast<double>(list.size()));
        value = list[static_cast<std::size_t>(value)];
    }
    return values;
}

void packNumbers(std::span<const double> values, Output& output) {
    output.whole(values.size());
    packNumbers(values, {values.size()}, output, output);
}

std::vector<double> unpackNumbers(Input& input) {
    return unpackNumbers({input.count()}, input, input);
}

} // namespace seedscope::capture

#include "netdebug/capture/codec/passage_codec.h"

#include "netdebug/capture/codec/number_column.h"

namespace seedscope::capture {
namespace {

using Kind = Passage::Kind;
using Head = Passage::Head;

enum HeadFlag : std::uint8_t { HasTick = 1, Partial = 2, AfterBreak = 4, HasDepth = 8 };

constexpr unsigned kindBits = 4;
constexpr std::size_t mostEntries = std::size_t{1} << 21U;

void packSpaces(const Passage& passage, Output& output) {
    std::vector<double> times;
    output.whole(passage.spaces.size());
    for (const Passage::Space& space : passage.spaces) {
        output.text(space.name);
        output.whole(space.events.span.empty() ? 0 : 1 + space.events.firstTimes.size());
        if (!space.events.span.empty()) {
            times.insert(times.end(), {space.events.span.to, space.events.span.from});
        }
        for (const auto& [topic, t] : space.events.firstTimes) {
            output.whole(static_cast<unsigned>(topic.kind));
            output.text(topic.name);
            times.push_back(t);
        }
    }
    packNumbers(times, output);
}

void unpackSpaces(Input& input, Passage& passage) {
    const std::size_t spaces = input.count();
    require(spaces <= Peer::mostSpaces);
    passage.spaces.resize(spaces);
    std::vector<double*> places;
    for (Passage::Space& space : passage.spaces) {
        space.name = input.text();
        const std::size_t count = input.count();
        if (count > 0) {
            places.insert(places.end(), {&space.events.span.to, &space.events.span.from});
        }
        for (std::size_t topic = 1; topic < count; ++topic) {
            const std::uint64_t kind = input.whole();
            require(kind <= static_cast<unsigned>(Topic::Kind::Counter));
            places.push_back(&space.events.firstTimes[{static_cast<Topic::Kind>(kind),
                                                       std::string(input.text())}]);
        }
    }
    const std::vector<double> times = unpackNumbers(input);
    require(times.size() == places.size());
    for (std::size_t index = 0; index < times.size(); ++index) {
        *places[index] = times[index];
    }
}

/// The fields of heads as columns, in which each space is a series.
struct HeadColumns {
    enum Field : std::uint8_t { Time, Tick, Rows, Held, Flags };

    explicit HeadColumns(const Passage& passage) : spaces(passage.spaces.size()) {
        for (const Passage::Entry& entry : passage.entries) {
            if (entry.hasRows()) {
                spaceOf.push_back(entry.space);
            }
        }
    }

    [[nodiscard]] Series series() const { return {spaceOf.size(), spaces, spaceOf}; }

    std::size_t spaces;
    std::vector<std::uint32_t> spaceOf;
    std::array<std::vector<double>, 5> fields;
};

void packHeads(const Passage& passage, Output& output) {
    using enum HeadColumns::Field;
    HeadColumns columns(passage);
    for (const Head& head : passage.heads) {
        columns.fields[Time].push_back(head.outline.t);
        columns.fields[Tick].push_back(static_cast<double>(head.tick.value_or(0)));
        columns.fields[Rows].push_back(static_cast<double>(head.rows));
        columns.fields[Held].push_back(static_cast<double>(head.outline.size - head.rows));
        columns.fields[Flags].push_back((head.tick ? HasTick : 0) | (head.partial ? Partial : 0) |
                                        (head.outline.afterBreak ? AfterBreak : 0) |
                                        (head.outline.hasDepth ? HasDepth : 0));
    }
    for (const std::vector<double>& field : columns.fields) {
        packNumbers(field, columns.series(), output, output);
    }
}

std::int64_t wholeWithin(double value, double least, double most) {
    require(value >= least && value <= most);
    return static_cast<std::int64_t>(value);
}

void unpackHeads(Input& input, Passage& passage) {
    using enum HeadColumns::Field;
    constexpr double largest = protocol::largestNumber;
    HeadColumns columns(passage);
    for (std::vector<double>& field : columns.fields) {
        field = unpackNumbers(columns.series(), input, input);
    }
    passage.heads.reserve(columns.spaceOf.size());
    for (std::size_t index = 0; index < columns.spaceOf.size(); ++index) {
        const auto count = [&](HeadColumns::Field field) -> std::size_t {
            return wholeWithin(columns.fields[field][index], 0, FrameStore::mostEntities);
        };
        const auto has = [flags = count(Flags)](HeadFlag flag) { return (flags & flag) != 0; };
        const double t = columns.fields[Time][index];
        require(std::abs(t) <= largest);
        const std::int64_t tick = wholeWithin(columns.fields[Tick][index], -largest, largest);
        passage.heads.push_back({{t, count(Rows) + count(Held), has(AfterBreak), has(HasDepth)},
                                 has(HasTick) ? std::optional(tick) : std::nullopt,
                                 has(Partial),
                                 columns.spaceOf[index],
                                 count(Rows)});
    }
}

template <class Item, class Field>
void packField(const std::vector<Item>& items, Field Item::* field, Output& output) {
    std::vector<double> values(items.size());
    std::ranges::transform(items, values.begin(), field);
    packNumbers(values, {values.size()}, output, output);
}

template <class Item, class Field>
void unpackField(std::vector<Item>& items, Field Item::* field, Input& input) {
    const std::vector<double> values = unpackNumbers({items.size()}, input, input);
    for (std::size_t index = 0; index < items.size(); ++index) {
        require(std::abs(values[index]) < 1e18);
        items[index].*field = static_cast<Field>(values[index]);
    }
}

constexpr std::array readingFields{&ClockReading::sent, &ClockReading::answered, &ClockReading::t};

} // namespace

Output packOutline(const Passage& passage) {
    Output output;
    packSpaces(passage, output);
    TokenWriter entries(passage.entries.size());
    for (const Passage::Entry& entry : passage.entries) {
        entries.put(entry.space << kindBits | static_cast<unsigned>(entry.kind));
    }
    entries.writeTo(output);
    packHeads(passage, output);
    packText(passage.notes, {}, TextStyle::Columns, output);
    for (const auto field : readingFields) {
        packField(passage.readings, field, output);
    }
    packField(passage.problems, &Problem::line, output);
    for (const Problem& problem : passage.problems) {
        output.text(problem.cause);
    }
    return output;
}

Passage unpackOutline(std::string_view bytes) {
    Input input(bytes);
    Passage passage;
    unpackSpaces(input, passage);
    TokenReader entries(input);
    require(entries.left() <= mostEntries);
    passage.entries.resize(entries.left());
    for (Passage::Entry& entry : passage.entries) {
        const std::uint64_t code = entries.get();
        entry = {static_cast<Kind>(code % (1U << kindBits)),
                 static_cast<std::uint32_t>(code >> kindBits)};
        require(entry.kind <= Kind::Reading &&
                (entry.space < passage.spaces.size() || !entry.hasRows()));
    }
    unpackHeads(input, passage);
    passage.notes = unpackText({}, input);
    passage.readings.resize(
        std::ranges::count(passage.entries, Kind::Reading, &Passage::Entry::kind));
    for (const auto field : readingFields) {
        unpackField(passage.readings, field, input);
    }
    passage.problems.resize(
        std::ranges::count(passage.entries, Kind::Problem, &Passage::Entry::kind));
    unpackField(passage.problems, &Problem::line, input);
    for (Problem& problem : passage.problems) {
        problem.cause = input.text();
    }
    return passage;
}

Output packEvents(const Passage& passage, TextStyle style) {
    Output output;
    if (!passage.events.empty()) {
        packText(passage.events, {}, style, output);
    }
    return output;
}

void unpackEvents(std::string_view bytes, Passage& passage) {
    if (std::ranges::any_of(passage.entries, &Passage::Entry::inEvents)) {
        Input input(bytes);
        passage.events = unpackText({}, input);
        require(!passage.events.empty());
    }
}

} // namespace seedscope::capture

// The entities of a passage. What only restates the state at its start goes to one part, and what
// happens from there on to the other.
#include "netdebug/capture/codec/passage_codec.h"

#include "netdebug/capture/codec/number_column.h"

#include <numeric>

namespace seedscope::capture {
namespace {

using Head = Passage::Head;

constexpr std::size_t mostRows = std::size_t{1} << 22U;

/// How a row names its member. Higher codes are its place in the cast, plus `placed`.
constexpr std::uint64_t asBefore = 0;
constexpr std::uint64_t newMember = 1;
constexpr std::uint64_t placed = 2;

/// What writer and reader both know of who follows whom.
struct Order {
    struct Frame {
        std::size_t first = 0;
        std::size_t rows = 0;
    };

    explicit Order(const Passage& passage)
        : next(passage.cast.size() + passage.spaces.size()), forms(passage.cast.size()),
          last(passage.spaces.size()) {}

    /// Stands before the first row of a space's frames.
    [[nodiscard]] std::size_t startOf(const Head& head) const { return forms.size() + head.space; }

    std::vector<std::uint32_t> next;
    std::vector<std::uint8_t> forms;
    std::vector<Frame> last; ///< By space.
    std::uint32_t seen = 0;
};

void packCast(const Passage& passage, Output& starts) {
    TokenWriter numbers(passage.cast.size());
    Output words;
    Output inherited;
    EntityKey last = 0;
    for (const Passage::Member& member : passage.cast) {
        words.text(member.id.word);
        inherited.text(member.inherited);
        if (member.id.word.empty()) {
            numbers.put(zigzag(member.id.key - std::exchange(last, member.id.key)));
        }
    }
    starts.whole(passage.cast.size());
    numbers.writeTo(starts);
    starts.text(words.bytes);
    starts.text(inherited.bytes);
}

void unpackCast(Input& starts, std::size_t rows, Passage& passage) {
    const std::size_t count = starts.count();
    require(count <= rows);
    passage.cast.resize(count);
    TokenReader numbers(starts);
    Input words(starts.text());
    Input inherited(starts.text());
    EntityKey last = 0;
    for (Passage::Member& member : passage.cast) {
        const std::string_view word = words.text();
        member.id = word.empty() ? protocol::Id{last += unzigzag(numbers.get())}
                                 : protocol::Id::spelt(word);
        member.inherited = inherited.text();
    }
}

void packOrder(const Passage& passage, Output& motion) {
    Order order(passage);
    std::string repeats;
    TokenWriter members(passage.members.size());
    std::string forms;
    std::size_t first = 0;
    for (const Head& head : passage.heads) {
        const Order::Frame last = std::exchange(order.last[head.space], {first, head.rows});
        const auto isAsLast = [&](const auto& column) {
            return std::equal(column.data() + first, column.data() + first + head.rows,
                              column.data() + last.first);
        };
        const bool same =
            last.rows == head.rows && isAsLast(passage.members) && isAsLast(passage.forms);
        repeats.push_back(same ? 1 : 0);
        std::size_t before = order.startOf(head);
        for (std::size_t row = first; !same && row < first + head.rows; ++row) {
            const std::uint32_t member = passage.members[row];
            const bool isNew = member == order.seen;
            members.put(isNew                          ? newMember
                        : order.next[before] == member ? asBefore
                                                       : member + placed);
            order.seen += isNew ? 1 : 0;
            before = order.next[before] = member;
            const std::uint8_t form = passage.forms[row];
            forms.push_back(static_cast<char>(form ^ std::exchange(order.forms[member], form)));
        }
        first += head.rows;
    }
    motion.text(repeats);
    members.writeTo(motion);
    motion.text(forms);
}

void unpackOrder(Input& motion, std::size_t rows, Passage& passage) {
    Order order(passage);
    Input repeats(motion.text());
    TokenReader members(motion);
    Input forms(motion.text());
    passage.members.resize(rows);
    passage.forms.resize(rows);
    std::size_t first = 0;
    for (const Head& head : passage.heads) {
        const Order::Frame last = std::exchange(order.last[head.space], {first, head.rows});
        const bool same = repeats.byte() != 0;
        if (same) {
            require(last.rows == head.rows);
            std::copy_n(passage.members.data() + last.first, head.rows,
                        passage.members.data() + first);
            std::copy_n(passage.forms.data() + last.first, head.rows, passage.forms.data() + first);
        }
        std::size_t before = order.startOf(head);
        for (std::size_t row = first; !same && row < first + head.rows; ++row) {
            const std::uint64_t code = members.get();
            const std::uint64_t member = code == newMember  ? order.seen++
                                         : code == asBefore ? order.next[before]
                                                            : code - placed;
            require(member < passage.cast.size());
            before = order.next[before] = passage.members[row] = member;
            passage.forms[row] = order.forms[member] ^= forms.byte();
        }
        first += head.rows;
    }
}

/// The rows that have some part, as series by member.
class Selection {
public:
    /// A form of 0 selects every row.
    Selection(const Passage& passage, std::uint8_t form) {
        struct Clock {
            double t = 0;
            double step = 0;
        };
        std::vector<Clock> clocks(passage.spaces.size());
        const auto has = [form](std::uint8_t each) { return (each & form) != 0; };
        if (form != 0 &&
            std::accumulate(passage.forms.begin(), passage.forms.end(), std::uint8_t{0},
                            [form](std::uint8_t all, std::uint8_t each) -> std::uint8_t {
                                return all | (each & form);
                            }) == 0) {
            return;
        }
        std::size_t row = 0;
        for (const Head& head : passage.heads) {
            for (std::size_t each = row; form != 0 && each < row + head.rows; ++each) {
                if (has(passage.forms[each])) {
                    members_.push_back(passage.members[each]);
                }
            }
            row += head.rows;
            Clock& clock = clocks[head.space];
            const double step = head.outline.t - clock.t;
            const double pace = clock.step > 0 ? std::clamp(step / clock.step, 0.0, 64.0) : 1;
            clock = {head.outline.t, step};
            runs_.push_back(
                {form == 0 ? row : members_.size(), static_cast<std::uint32_t>(pace * 65536)});
        }
        const std::span of(form == 0 ? passage.members : members_);
        series_ = {of.size(), passage.cast.size(), of, runs_};
    }

    Selection(const Selection&) = delete;
    Selection& operator=(const Selection&) = delete;

    [[nodiscard]] const Series& series() const { return series_; }

private:
    std::vector<std::uint32_t> members_;
    std::vector<Series::Run> runs_;
    Series series_;
};

} // namespace

void packRows(const Passage& passage, Output& starts, Output& motion) {
    if (passage.members.empty()) {
        return;
    }
    packCast(passage, starts);
    packOrder(passage, motion);
    for (std::size_t axis = 0; axis < passage.axes.size(); ++axis) {
        packNumbers(passage.axes[axis], Selection(passage, Passage::formOfAxis[axis]).series(),
                    starts, motion);
    }
    packText(passage.extras, Selection(passage, Passage::NewExtras).series().of, TextStyle::Columns,
             motion);
}

void unpackRows(std::string_view startBytes, std::string_view motionBytes, Passage& passage) {
    const std::size_t rows =
        std::transform_reduce(passage.heads.begin(), passage.heads.end(), std::size_t{0},
                              std::plus{}, std::mem_fn(&Head::rows));
    if (rows == 0) {
        return;
    }
    require(rows <= mostRows && rows <= startBytes.size() + motionBytes.size());
    Input starts(startBytes);
    Input motion(motionBytes);
    unpackCast(starts, rows, passage);
    unpackOrder(motion, rows, passage);
    for (std::size_t axis = 0; axis < passage.axes.size(); ++axis) {
        passage.axes[axis] =
            unpackNumbers(Selection(passage, Passage::formOfAxis[axis]).series(), starts, motion);
    }
    passage.extras = unpackText(Selection(passage, Passage::NewExtras).series().of, motion);
}

} // namespace seedscope::capture

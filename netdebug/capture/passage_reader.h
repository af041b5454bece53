#pragma once

#include "netdebug/capture/codec/bytes.h"
#include "netdebug/capture/passage.h"

namespace seedscope::capture {

/// One entry of a passage, with what belongs to it.
struct Item : Passage::Entry {
    std::string_view note;
    std::string_view event; ///< Empty if the events have not been unpacked.
    const Passage::Head* head = nullptr;
    const Problem* problem = nullptr;
    const ClockReading* reading = nullptr;

    /// Of any message but a frame, as it was sent.
    [[nodiscard]] std::string_view line() const { return inEvents() ? event : note; }
};

template <class Visit>
void forEachItem(const Passage& passage, Visit visit) {
    Input notes(passage.notes);
    Input events(passage.events);
    const Passage::Head* head = passage.heads.data();
    const Problem* problem = passage.problems.data();
    const ClockReading* reading = passage.readings.data();
    for (const Passage::Entry& entry : passage.entries) {
        visit(Item{entry, entry.inNotes() ? notes.line() : "",
                   entry.inEvents() && !passage.events.empty() ? events.line() : "",
                   entry.hasRows() ? head++ : nullptr,
                   entry.kind == Passage::Kind::Problem ? problem++ : nullptr,
                   entry.kind == Passage::Kind::Reading ? reading++ : nullptr});
    }
}

struct Row {
    std::uint32_t member = 0;
    std::uint8_t form = 0;
    Vec3 position;
    Vec3 velocity;
    double rotation = 0;
    std::string_view extras;

    [[nodiscard]] bool has(Passage::Form part) const { return (form & part) != 0; }
};

/// Gives the rows of a passage in their order.
class RowReader {
public:
    explicit RowReader(const Passage& passage)
        : passage_(passage), extras_(passage.extras), lastExtras_(passage.cast.size()) {}

    Row next() {
        using enum Passage::Axis;
        Row row{passage_.members[row_], passage_.forms[row_]};
        row.position = {passage_.axes[X][row_], passage_.axes[Y][row_], take(Z, row)};
        row.velocity = {take(VelocityX, row), take(VelocityY, row), take(VelocityZ, row)};
        row.rotation = take(Angle, row);
        if (row.has(Passage::NewExtras)) {
            row.extras = lastExtras_[row.member] = extras_.line();
        } else if (row.has(Passage::SameExtras)) {
            row.extras = lastExtras_[row.member];
        }
        ++row_;
        return row;
    }

private:
    double take(Passage::Axis axis, const Row& row) {
        return (row.form & Passage::formOfAxis[axis]) != 0 ? passage_.axes[axis][used_[axis]++] : 0;
    }

    const Passage& passage_;
    std::size_t row_ = 0;
    std::array<std::size_t, 7> used_{};
    Input extras_;
    std::vector<std::string_view> lastExtras_;
};

} // namespace seedscope::capture

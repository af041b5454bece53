#pragma once

#include "netdebug/trace/peer.h"

namespace seedscope::capture {

/// A run of one peer's lines in columns: a chunk of the file before packing or after unpacking.
/// It needs no other passage.
struct Passage {
    /// The numbers of these are in files.
    enum class Kind : std::uint8_t {
        Frame,
        UnusualFrame, ///< With its head in `events`.
        Opening,      ///< Not a line: the entities that a first, partial frame builds on.
        Note,         ///< `hello` or `net`, in `notes`.
        Landmark,     ///< In `notes`.
        Abridged,     ///< A large landmark: in `events`, and without its bulk in `notes`.
        Event,        ///< Any other timed message, in `events`.
        Other,        ///< `pong` or an unknown type, in `events`.
        Problem,      ///< A skipped line.
        Reading,      ///< Not a line: an answered ping.
    };

    struct Entry {
        Kind kind = Kind::Frame;
        std::uint32_t space = 0;

        [[nodiscard]] bool hasRows() const { return kind <= Kind::Opening; }
        [[nodiscard]] bool isLine() const { return kind != Kind::Opening && kind != Kind::Reading; }
        [[nodiscard]] bool inNotes() const { return kind >= Kind::Note && kind <= Kind::Abridged; }
        [[nodiscard]] bool inEvents() const {
            return kind == Kind::UnusualFrame || (kind >= Kind::Abridged && kind <= Kind::Other);
        }
    };

    struct Space {
        std::string name;
        EventOutline events;
    };

    struct Head {
        FrameOutline outline;
        std::optional<std::int64_t> tick;
        bool partial = false;
        std::uint32_t space = 0;
        std::size_t rows = 0; ///< That were sent.
    };

    /// An entity of one space, listed where it first appears.
    struct Member {
        protocol::Id id;
        std::string inherited; ///< As JSON members, what held from before and is not sent there.
    };

    /// What a row has. These too are in files.
    enum Form : std::uint8_t {
        QuotedId = 1,
        DeepPosition = 2,
        Velocity = 4,
        DeepVelocity = 8,
        Rotation = 16,
        NewExtras = 32,  ///< Its other members are the next line of `extras`.
        SameExtras = 64, ///< They are as the last time that it had any.
    };

    enum Axis : std::uint8_t { X, Y, Z, VelocityX, VelocityY, VelocityZ, Angle };

    /// The form of the rows that have a value in each column. Every row has the first two.
    static constexpr std::array<std::uint8_t, 7> formOfAxis{
        0, 0, DeepPosition, Velocity, Velocity, DeepVelocity, Rotation};

    // The outline: what opening a file reads.
    std::vector<Entry> entries;
    std::vector<Space> spaces;
    std::vector<Head> heads;
    std::string notes;
    std::vector<Problem> problems;
    std::vector<ClockReading> readings;

    std::string events;

    // A row for each entity of each frame, in the order in which they were sent.
    std::vector<Member> cast;
    std::vector<std::uint32_t> members;
    std::vector<std::uint8_t> forms;
    std::array<std::vector<double>, 7> axes;
    std::string extras;

    [[nodiscard]] std::size_t bytes() const {
        std::size_t bytes = entries.size() * sizeof(Entry) + heads.size() * sizeof(Head) +
                            notes.size() + events.size() + cast.size() * sizeof(Member) +
                            members.size() * 5 + extras.size();
        for (const std::vector<double>& axis : axes) {
            bytes += axis.size() * sizeof(double);
        }
        return bytes;
    }
};

} // namespace seedscope::capture

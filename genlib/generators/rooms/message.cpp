#include "genlib/generators/rooms/message.h"

#include "genlib/core/random.h"

#include <cstring>

namespace seedscope {
namespace {

struct Record {
    SlotMask open = 0;
    int sprite = 0;
    int entry = 0;
    unsigned check = 0;

    static Record from(std::uint32_t word) {
        return {static_cast<SlotMask>(word), static_cast<int>((word >> 16U) & 0x3ffU),
                static_cast<int>((word >> 26U) & 0xfU), word >> 30U};
    }

    [[nodiscard]] std::uint32_t word() const {
        return open | static_cast<unsigned>(sprite) << 16U | static_cast<unsigned>(entry) << 26U |
               check << 30U;
    }
};

constexpr std::size_t recordSize = sizeof(std::uint32_t);

/// The two check bits of each room in turn.
class Checks {
public:
    explicit Checks(const RoomKit& kit) : random_(0, kit.set->digest) {}
    unsigned next() { return random_.below(4); }

private:
    Random random_;
};

Result<std::vector<Record>> readRecords(const RoomKit& kit, std::span<const std::uint8_t> message) {
    constexpr auto mostRooms = std::size_t{RoomTemplate::longestSide} * RoomTemplate::longestSide;
    if (message.empty() || message.size() % recordSize != 0 ||
        message.size() > mostRooms * recordSize) {
        return badInput("it has {} bytes, and should have 4 for each of 1 to {} rooms.",
                        message.size(), mostRooms);
    }
    std::vector<Record> records;
    Checks checks(kit);
    for (; !message.empty(); message = message.subspan(recordSize)) {
        std::uint32_t word = 0;
        std::memcpy(&word, message.data(), recordSize);
        const Record record = records.emplace_back(Record::from(word));
        if (record.check != checks.next() || record.sprite >= std::ssize(kit.fits) ||
            !kit.hasDoors(record.sprite, record.open)) {
            return badInput("it was made with another room set, or is damaged.");
        }
    }
    return records;
}

} // namespace

std::vector<std::uint8_t> packMessage(const RoomTemplate& layout) {
    std::vector<int> entries(layout.count());
    int reached = 0;
    for (int room = 0; room < layout.count(); ++room) {
        layout.forEachDoor(room, [&](int slot) {
            if (const Passage far = layout.behind(room, slot); far.room > reached) {
                entries[++reached] = far.slot;
            }
        });
    }
    std::vector<std::uint8_t> message(layout.count() * recordSize);
    Checks checks(layout.kit());
    for (int i = 0; i < layout.count(); ++i) {
        const TemplateRoom& room = layout.rooms()[i];
        const std::uint32_t word = Record{room.open, room.sprite, entries[i], checks.next()}.word();
        std::memcpy(&message[i * recordSize], &word, recordSize);
    }
    return message;
}

Result<RoomTemplate> unpackMessage(const RoomKit& kit, std::span<const std::uint8_t> message) {
    SEEDSCOPE_TRY(records, readRecords(kit, message));

    // The dungeon may reach its full size in any direction from its first room.
    const int reach = std::min<int>(RoomTemplate::longestSide, 8 * records.size());
    RoomTemplate layout(kit, {2 * reach, 2 * reach});
    const auto placeNext = [&](Cell entered) {
        if (layout.count() == std::ssize(records)) {
            return false;
        }
        const Record& record = records[layout.count()];
        const Shape& shape = kit.shapes[kit.fits[record.sprite].shape];
        if (record.entry >= std::ssize(shape.slots)) {
            return false;
        }
        const Cell origin = entered - shape.slots[record.entry].cell;
        const auto isFree = [&](Cell cell) { return layout.isFree(origin + cell); };
        if (!std::ranges::all_of(shape.cells, isFree)) {
            return false;
        }
        layout.add({kit.fits[record.sprite].shape, record.sprite, origin, record.open});
        return true;
    };
    bool whole = placeNext({reach, reach});
    for (int room = 0; whole && room < layout.count(); ++room) {
        layout.forEachDoor(room, [&](int slot) {
            const Cell beyond = layout.slotOf(room, slot).beyond();
            whole = whole && (layout.roomAt(beyond) != RoomTemplate::noRoom || placeNext(beyond));
            if (whole) {
                const Passage far = layout.behind(room, slot);
                whole = (layout.rooms()[far.room].open & bitOf(far.slot)) != 0;
            }
        });
    }
    if (!whole || layout.count() != std::ssize(records)) {
        return badInput("its rooms do not fit together: it is cut short or damaged.");
    }
    return RoomTemplate::around(kit, layout.rooms());
}

} // namespace seedscope

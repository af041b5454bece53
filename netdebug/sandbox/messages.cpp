#include "netdebug/sandbox/messages.h"

#include "netdebug/sandbox/game/movement.h"

#include <cmath>
#include <limits>

namespace seedscope::sandbox {
namespace {

constexpr std::uint8_t protocolVersion = 1;
constexpr std::int64_t largestCount = 1LL << 40U;
constexpr std::int64_t largestCoordinate = 1LL << 30U;
constexpr std::size_t longestList = 1U << 15U;

/// Reads or writes a packet, so that one function describes each message for both. Everything is
/// a whole number within a stated range, in as few bytes as its distance from the least needs.
class Wire {
public:
    Wire() = default;
    explicit Wire(std::span<const std::uint8_t> packet) : reading_(true), unread_(packet) {}

    template <class T>
    void integer(T& value, std::int64_t least, std::int64_t most) {
        if (!reading_) {
            put(static_cast<std::int64_t>(value) - least);
            return;
        }
        const std::uint64_t above = take();
        require(above <= static_cast<std::uint64_t>(most - least));
        value = static_cast<T>(least + static_cast<std::int64_t>(sound_ ? above : 0));
    }

    template <class T>
    void integer(T& value) {
        integer(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
    }

    /// As a whole multiple of `step`, from 0 on.
    void real(double& value, double step, std::int64_t mostSteps) {
        std::int64_t steps = std::llround(value / step);
        integer(steps, 0, mostSteps);
        value = steps * step;
    }

    template <class Items, class Describe>
    void list(Items& items, std::size_t most, Describe describe) {
        std::size_t size = items.size();
        // Each item takes a byte or more, so a short packet cannot claim much memory.
        integer(size, 0, reading_ ? std::min(most, unread_.size()) : most);
        items.resize(size);
        for (auto& item : items) {
            describe(item);
        }
    }

    template <class Bytes>
    void bytes(Bytes& bytes, std::size_t most) {
        list(bytes, most, [&](auto& byte) {
            auto plain = static_cast<std::uint8_t>(byte);
            integer(plain);
            byte = static_cast<Bytes::value_type>(plain);
        });
    }

    void require(bool condition) { sound_ = sound_ && condition; }

    [[nodiscard]] bool readWhole() const { return sound_ && unread_.empty(); }
    Packet written() && { return std::move(written_); }

private:
    void put(std::uint64_t number) {
        for (; number >= 0x80; number >>= 7U) {
            written_.push_back(number | 0x80U);
        }
        written_.push_back(number);
    }

    std::uint64_t take() {
        std::uint64_t number = 0;
        for (unsigned shift = 0; shift < 63 && !unread_.empty(); shift += 7) {
            const std::uint64_t byte = unread_.front();
            unread_ = unread_.subspan(1);
            number |= (byte & 0x7fU) << shift;
            if (byte < 0x80) {
                require(byte != 0 || shift == 0);
                return number;
            }
        }
        sound_ = false;
        return 0;
    }

    bool reading_ = false;
    bool sound_ = true;
    std::span<const std::uint8_t> unread_;
    Packet written_;
};

void describeTime(Wire& wire, double& seconds) {
    wire.real(seconds, 0x1p-16, 1LL << 48U);
}

void describe(Wire& wire, Join& join) {
    std::uint8_t version = protocolVersion;
    wire.integer(version);
    wire.require(version == protocolVersion);
    wire.bytes(join.space, longestText);
}

void describe(Wire& wire, Welcome& welcome) {
    wire.bytes(welcome.space, longestText);
    wire.integer(welcome.player);
    wire.integer(welcome.tickRate, leastTickRate, mostTickRate);
    wire.bytes(welcome.roomSet, longestText);
    wire.bytes(welcome.dungeon, 4 * longestList);
    wire.bytes(welcome.digest, longestText);
}

void describe(Wire& wire, Refusal& refusal) {
    wire.list(refusal.spaces, longestList,
              [&](std::string& space) { wire.bytes(space, longestText); });
}

void describe(Wire& wire, Input& input) {
    describeTime(wire, input.sentAt);
    wire.integer(input.firstTick, 0, largestCount);
    wire.list(input.commands, mostCommands, [&](Command& command) {
        wire.integer(command.x);
        wire.integer(command.y);
    });
}

void describe(Wire& wire, Snapshot& snapshot) {
    wire.integer(snapshot.sequence, 0, largestCount);
    wire.integer(snapshot.tick, 0, largestCount);
    bool echoes = snapshot.echo.has_value();
    wire.integer(echoes);
    if (echoes) {
        Echo& echo = snapshot.echo ? *snapshot.echo : snapshot.echo.emplace();
        describeTime(wire, echo.sentAt);
        describeTime(wire, echo.heardAt);
        describeTime(wire, echo.answeredAt);
    }
    std::int64_t previous = 0;
    wire.list(snapshot.entities, longestList, [&](EntityState& entity) {
        wire.integer(entity.id, previous + 1, std::numeric_limits<EntityId>::max());
        wire.require(entity.id > previous);
        previous = entity.id;
        wire.integer(entity.kind, 0, static_cast<int>(EntityKind::Monster));
        wire.integer(entity.activity, 0, static_cast<int>(Activity::Chasing));
        wire.real(entity.position.x, positionStep, largestCoordinate);
        wire.real(entity.position.y, positionStep, largestCoordinate);
    });
}

void describe(Wire& wire, Message& message) {
    static const Message blanks[] = {Join{}, Welcome{}, Refusal{}, Input{}, Snapshot{}};
    static_assert(std::size(blanks) == std::variant_size_v<Message>);
    std::size_t type = message.index();
    wire.integer(type, 0, std::size(blanks) - 1);
    if (type != message.index()) {
        message = blanks[type];
    }
    std::visit([&](auto& body) { describe(wire, body); }, message);
}

} // namespace

Packet encode(Message message) {
    Wire wire;
    describe(wire, message);
    return std::move(wire).written();
}

std::optional<Message> decode(std::span<const std::uint8_t> packet) {
    Wire wire(packet);
    Message message;
    describe(wire, message);
    return wire.readWhole() ? std::optional(std::move(message)) : std::nullopt;
}

} // namespace seedscope::sandbox

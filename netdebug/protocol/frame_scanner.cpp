#include "netdebug/protocol/frame_scanner.h"

#include <charconv>
#include <cstring>

namespace seedscope::protocol {

/// Each step moves on and gives true only if the text is as it expects. The zeros after the line
/// are what no step expects, so none needs to know where it ends.
class FrameScanner::Cursor {
public:
    explicit Cursor(const char* at) : at_(at) {}

    [[nodiscard]] const char* at() const { return at_; }

    template <std::size_t Size>
    bool word(const char (&text)[Size]) {
        static_assert(Size <= padding);
        const bool found = std::memcmp(at_, text, Size - 1) == 0;
        at_ += found ? Size - 1 : 0;
        return found;
    }

    /// With the blank that some writers put after it.
    bool sign(char wanted) {
        if (*at_ != wanted) {
            return false;
        }
        ++at_;
        if (*at_ == ' ') [[unlikely]] {
            ++at_;
        }
        return true;
    }

    bool whole(std::uint64_t& value) {
        const char* start = at_;
        value = 0;
        const std::ptrdiff_t count = digits(value);
        return count > 0 && count <= mostDigits && (*start != '0' || count == 1);
    }

    [[gnu::always_inline]] bool number(double& value) {
        const char* start = at_;
        const bool negative = *at_ == '-';
        at_ += negative ? 1 : 0;
        std::uint64_t mantissa = 0;
        if (!whole(mantissa)) {
            return false;
        }
        std::ptrdiff_t decimals = 0;
        if (word(".")) {
            decimals = digits(mantissa);
            if (decimals == 0) {
                return false;
            }
        }
        if (at_ - start > exactDigits || (*at_ | 0x20) == 'e') [[unlikely]] {
            return longNumber(start, value);
        }
        // Both are exact, so the quotient is the nearest double.
        value = static_cast<double>(static_cast<std::int64_t>(mantissa)) / tens[decimals];
        value = negative && (mantissa != 0 || decimals != 0) ? -value : value;
        return true;
    }

    [[gnu::always_inline]] bool point(Vec3& point, bool& deep) {
        return sign('[') && number(point.x) && sign(',') && number(point.y) &&
               (!(deep = sign(',')) || number(point.z)) && sign(']');
    }

    /// Of printable ASCII, with no escapes.
    bool name(std::string_view& text) {
        if (*at_ != '"') {
            return false;
        }
        const char* start = ++at_;
        const char* end = start;
        while (*end >= ' ' && *end <= '~' && *end != '"' && *end != '\\') {
            ++end;
        }
        at_ = end;
        text = {start, end};
        return !text.empty() && text.size() <= longestName && word("\"");
    }

    [[gnu::always_inline]] bool id(Entity& entity) {
        entity.spelling.quotedId = *at_ == '"';
        if (!entity.spelling.quotedId) {
            return whole(entity.id.key);
        }
        const Cursor quote = *this;
        if (word("\"") && whole(entity.id.key) && word("\"")) {
            return true;
        }
        *this = quote;
        std::string_view text;
        if (!name(text)) {
            return false;
        }
        entity.id = Id::spelt(text);
        return true;
    }

    /// Finds where any value ends, but does not check it.
    bool value() {
        for (int depth = 0; depth > 0 || (*at_ != ',' && *at_ != '}'); ++at_) {
            if (*at_ == '"') {
                for (++at_; *at_ != '"' && *at_ != '\0';) {
                    at_ += *at_ == '\\' ? 2 : 1;
                }
            }
            depth += *at_ == '[' || *at_ == '{' ? 1 : *at_ == ']' || *at_ == '}' ? -1 : 0;
            if (*at_ == '\0' || depth < 0) {
                return false;
            }
        }
        return true;
    }

private:
    static constexpr std::ptrdiff_t mostDigits = 19;
    static constexpr std::ptrdiff_t exactDigits = 15;
    static constexpr double tens[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                      1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};

    std::ptrdiff_t digits(std::uint64_t& value) {
        const char* start = at_;
        for (unsigned digit = 0; (digit = static_cast<unsigned char>(*at_) - '0') <= 9; ++at_) {
            value = 10 * value + digit;
        }
        return at_ - start;
    }

    bool longNumber(const char* start, double& value) {
        if ((*at_ | 0x20) == 'e') {
            at_ += at_[1] == '-' || at_[1] == '+' ? 2 : 1;
            std::uint64_t exponent = 0;
            digits(exponent);
        }
        const auto [end, error] = std::from_chars(start, at_, value);
        return error == std::errc{} && end == at_ && std::abs(value) <= largestNumber;
    }

    const char* at_;
};

std::optional<Timed> FrameScanner::scan(std::string_view line) {
    Cursor cursor(std::to_address(line.begin()));
    Timed timed;
    Frame& frame = std::get<Frame>(timed.body);
    bool hasType = false;
    bool hasTime = false;
    bool hasEntities = false;
    const auto once = [&cursor](bool& has) {
        return !std::exchange(has, true) && cursor.sign(':');
    };
    bool fine = cursor.sign('{');
    for (bool more = true; fine && more; more = cursor.sign(',')) {
        std::uint64_t tick = 0;
        std::string_view space;
        if (cursor.word(R"("type")")) {
            fine = once(hasType) && cursor.word(R"("frame")");
        } else if (cursor.word(R"("t")")) {
            fine = once(hasTime) && cursor.number(timed.t);
        } else if (cursor.word(R"("e")")) {
            fine = once(hasEntities) && scanEntities(cursor, frame);
        } else if (cursor.word(R"("partial")")) {
            fine = once(frame.partial) && cursor.word("true");
        } else if (cursor.word(R"("tick")")) {
            fine = !frame.tick && cursor.sign(':') && cursor.whole(tick) &&
                   static_cast<double>(tick) <= largestNumber;
            frame.tick = tick;
        } else {
            fine = timed.space.empty() && cursor.word(R"("space")") && cursor.sign(':') &&
                   cursor.name(space);
            timed.space = space;
        }
    }
    fine = fine && hasType && hasTime && hasEntities && cursor.sign('}') &&
           cursor.at() == std::to_address(line.end());
    return fine ? std::optional(std::move(timed)) : std::nullopt;
}

bool FrameScanner::scanEntities(Cursor& outer, Frame& frame) {
    Cursor cursor = outer; // A copy can stay in a register.
    if (!cursor.sign('[')) {
        return false;
    }
    if (*cursor.at() != ']') {
        frame.entities.reserve(lastCount_ + lastCount_ / 16);
        do {
            Entity& entity = frame.entities.emplace_back();
            if (!scanEntity(cursor, entity)) {
                return false;
            }
            frame.hasDepth |= entity.spelling.deepPosition;
        } while (cursor.sign(','));
    }
    lastCount_ = frame.entities.size();
    outer = cursor;
    return outer.sign(']');
}

[[gnu::always_inline]] inline bool FrameScanner::scanEntity(Cursor& cursor, Entity& entity) {
    bool hasId = false;
    bool hasPosition = false;
    bool hasMembers = false;
    bool fine = cursor.sign('{');
    for (bool more = true; fine && more; more = cursor.sign(',')) {
        if (cursor.word(R"("id")")) {
            fine = !std::exchange(hasId, true) && cursor.sign(':') && cursor.id(entity);
        } else if (cursor.word(R"("p")")) {
            fine = !std::exchange(hasPosition, true) && cursor.sign(':') &&
                   cursor.point(entity.position, entity.spelling.deepPosition);
        } else if (cursor.word(R"("v")")) {
            fine = cursor.sign(':') &&
                   cursor.point(entity.velocity.emplace(), entity.spelling.deepVelocity);
        } else if (cursor.word(R"("r")")) {
            fine = cursor.sign(':') && cursor.number(entity.rotation.emplace());
        } else {
            const char* start = cursor.at();
            std::string_view name;
            fine = cursor.name(name) && cursor.sign(':') && cursor.value();
            std::exchange(hasMembers, true) ? members_.push_back(',') : members_.clear();
            members_.append(start, cursor.at());
        }
    }
    return fine && hasId && hasPosition && cursor.sign('}') &&
           (!hasMembers || applyMembers(entity));
}

bool FrameScanner::applyMembers(Entity& entity) {
    constexpr std::size_t mostKnownBytes = std::size_t{4} << 20U;
    auto found = known_.find(members_);
    if (found == known_.end()) {
        std::optional<TraitChanges> read = readTraits_(members_);
        if (!read) {
            return false;
        }
        knownBytes_ += sizeof(TraitChanges) + members_.size();
        if (knownBytes_ > mostKnownBytes) {
            known_.clear();
            knownBytes_ = 0;
        }
        const auto changes = std::make_shared<const TraitChanges>(std::move(*read));
        found = known_.emplace(changes->json, changes).first;
    }
    entity.changes = found->second;
    entity.teleport = entity.changes->teleport;
    return true;
}

} // namespace seedscope::protocol

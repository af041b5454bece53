#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace seedscope::capture {

static_assert(std::endian::native == std::endian::little, "a .seedcap is little-endian");

/// Unwinds from deep in a file to the function that returns it as an error.
struct Trouble : std::runtime_error {
    using std::runtime_error::runtime_error;
};

[[noreturn]] inline void damaged() {
    throw Trouble("it is damaged: a chunk does not add up");
}

inline void require(bool holds) {
    if (!holds) [[unlikely]] {
        damaged();
    }
}

inline std::uint64_t zigzag(std::uint64_t difference) {
    return (difference << 1U) ^ (0 - (difference >> 63U));
}

inline std::uint64_t unzigzag(std::uint64_t code) {
    return (code >> 1U) ^ (0 - (code & 1U));
}

/// Bytes on their way to the compressor.
struct Output {
    std::string bytes;
    std::vector<std::size_t>
        cuts; ///< Where bytes of another kind start, which want new statistics.

    void whole(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7U) {
            bytes.push_back(static_cast<char>(value | 0x80U));
        }
        bytes.push_back(static_cast<char>(value));
    }

    void number(double value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); }

    void text(std::string_view text) {
        constexpr std::size_t worthACut = 2048;
        whole(text.size());
        bytes += text;
        if (text.size() >= worthACut) {
            cuts.push_back(bytes.size());
        }
    }

    void append(const Output& more) {
        for (const std::size_t cut : more.cuts) {
            cuts.push_back(bytes.size() + cut);
        }
        bytes += more.bytes;
    }
};

/// Reads what an `Output` wrote, and throws where the bytes end too soon.
class Input {
public:
    explicit Input(std::string_view bytes) : bytes_(bytes) {}

    std::string_view take(std::size_t size) {
        require(size <= bytes_.size());
        const std::string_view taken = bytes_.substr(0, size);
        bytes_.remove_prefix(size);
        return taken;
    }

    std::uint8_t byte() { return static_cast<std::uint8_t>(take(1)[0]); }

    std::uint64_t whole() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const std::uint8_t next = byte();
            value |= std::uint64_t{next & 0x7fU} << shift;
            if (next < 0x80) {
                return value;
            }
        }
        damaged();
    }

    /// Of things that each take at least a byte of what is left.
    std::size_t count() {
        const std::uint64_t value = whole();
        require(value <= bytes_.size());
        return value;
    }

    double number() {
        double value = 0;
        take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
        return value;
    }

    std::string_view text() { return take(whole()); }

    /// Without its line break.
    std::string_view line() {
        const std::string_view found = take(bytes_.find('\n'));
        take(1);
        return found;
    }

    [[nodiscard]] std::size_t left() const { return bytes_.size(); }

private:
    std::string_view bytes_;
};

/// Whole numbers as one token each, which compress well, and the low bytes of the large ones,
/// which are noise. A token below `direct` is the number. Each 16 above it add a low byte, and the
/// token's last four bits go on top of those.
struct Tokens {
    static constexpr unsigned direct = 112;
    static constexpr unsigned firstSpecial = direct + 8 * 16;

    static unsigned lowBytes(std::uint64_t value) { return (std::bit_width(value) + 3) / 8; }
};

class TokenWriter {
public:
    explicit TokenWriter(std::size_t most) : tokens_(most, '\0'), next_(tokens_.data()) {}
    TokenWriter(const TokenWriter&) = delete;
    TokenWriter& operator=(const TokenWriter&) = delete;

    void put(std::uint64_t value) {
        if (value < Tokens::direct) [[likely]] {
            special(value);
            return;
        }
        const unsigned size = Tokens::lowBytes(value);
        special(Tokens::direct + (size - 1) * 16 + (size < 8 ? value >> (8 * size) : 0));
        low(value, size);
    }

    void special(unsigned token) { *next_++ = static_cast<char>(token); }

    void low(std::uint64_t value, unsigned size) {
        if (lowSize_ + sizeof value > low_.size()) {
            low_.resize(2 * low_.size() + 64);
        }
        std::memcpy(&low_[lowSize_], &value, sizeof value);
        lowSize_ += size;
    }

    void writeTo(Output& output) const {
        output.text({tokens_.data(), next_});
        output.text({low_.data(), lowSize_});
    }

private:
    std::string tokens_;
    char* next_;
    std::string low_;
    std::size_t lowSize_ = 0;
};

class TokenReader {
public:
    explicit TokenReader(Input& input) : tokens_(input.text()), low_(input.text()) {}

    [[nodiscard]] std::size_t left() const { return tokens_.left(); }
    unsigned token() { return tokens_.byte(); }
    std::uint64_t get() { return valueOf(token()); }

    std::uint64_t valueOf(unsigned token) {
        if (token < Tokens::direct) [[likely]] {
            return token;
        }
        require(token < Tokens::firstSpecial);
        const unsigned size = (token - Tokens::direct) / 16 + 1;
        return low(size) | (size < 8 ? std::uint64_t{token % 16} << (8 * size) : 0);
    }

    std::uint64_t low(unsigned size) {
        std::uint64_t value = 0;
        const bool room = low_.left() >= sizeof value;
        const char* bytes = low_.take(size).data();
        room ? std::memcpy(&value, bytes, sizeof value) : std::memcpy(&value, bytes, size);
        return value & (~std::uint64_t{0} >> (64 - 8 * size));
    }

private:
    Input tokens_;
    Input low_;
};

} // namespace seedscope::capture

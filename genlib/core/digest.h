#pragma once

#include <cstdint>
#include <ranges>
#include <span>
#include <string>
#include <type_traits>

namespace seedscope {

/// A running 64-bit hash. Each piece is hashed with its length, so pieces cannot run together.
class Digest {
public:
    template <class Number>
        requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
    Digest& add(Number number) {
        return addBytes(std::as_bytes(std::span(&number, 1)));
    }

    /// Text, or values that have no padding.
    Digest& add(const std::ranges::contiguous_range auto& values) {
        return addBytes(std::as_bytes(std::span(values)));
    }

    /// Sixteen hex digits.
    [[nodiscard]] std::string text() const;

private:
    Digest& addBytes(std::span<const std::byte> bytes);

    std::uint64_t state_ = 0;
};

} // namespace seedscope

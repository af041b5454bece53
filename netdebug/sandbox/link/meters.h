#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <set>

namespace seedscope::sandbox {

/// The bytes of the last second.
class RateMeter {
public:
    void add(std::size_t bytes, double now);
    [[nodiscard]] double perSecond(double now) const;

private:
    std::deque<std::pair<double, std::size_t>> packets_;
};

struct Traffic {
    RateMeter in;
    RateMeter out;
    std::uint64_t malformed = 0; ///< Packets that were dropped unread.
};

/// Finds the numbered packets that never came, and forgives those that were only overtaken.
class LossMeter {
public:
    /// Returns how many earlier packets are now given up.
    int add(std::int64_t sequence);

    /// Of the last hundred packets whose fate is known.
    [[nodiscard]] std::optional<double> share() const;

private:
    std::optional<std::int64_t> next_; ///< The first whose fate is open.
    std::set<std::int64_t> early_;
    std::deque<bool> lost_;
};

} // namespace seedscope::sandbox

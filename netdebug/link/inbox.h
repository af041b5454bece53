#pragma once

#include "netdebug/link/peer_address.h"
#include "netdebug/trace/trace.h"

#include <mutex>

namespace seedscope {

/// News of one connection, on its way from the sockets' thread to the trace's.
struct Arrival {
    struct Opened {};
    struct Closed {
        std::string reason; ///< Empty if the peer just went.
    };
    using Lines = std::vector<protocol::Line>;

    std::uint64_t connection = 0;
    PeerAddress address; ///< That was dialled, or that the peer dialled from.
    bool dialled = false;
    std::variant<Opened, Lines, ClockReading, Closed> news;

    [[nodiscard]] std::size_t bytes() const {
        std::size_t bytes = sizeof(Arrival);
        if (const auto* lines = std::get_if<Lines>(&news)) {
            for (const protocol::Line& line : *lines) {
                bytes += sizeof(line) + line.bytes;
            }
        }
        return bytes;
    }
};

/// The one thing that the two threads share.
class Inbox {
public:
    void push(Arrival arrival) {
        const std::lock_guard lock(mutex_);
        bytes_ += arrival.bytes();
        arrivals_.push_back(std::move(arrival));
    }

    std::optional<Arrival> pop() {
        const std::lock_guard lock(mutex_);
        if (arrivals_.empty()) {
            return std::nullopt;
        }
        Arrival arrival = std::move(arrivals_.front());
        arrivals_.pop_front();
        bytes_ -= arrival.bytes();
        return arrival;
    }

    /// While it is, no socket is read, and so TCP slows down whoever floods.
    [[nodiscard]] bool full() const {
        const std::lock_guard lock(mutex_);
        return bytes_ > std::size_t{16} << 20U;
    }

private:
    mutable std::mutex mutex_;
    std::deque<Arrival> arrivals_;
    std::size_t bytes_ = 0;
};

} // namespace seedscope

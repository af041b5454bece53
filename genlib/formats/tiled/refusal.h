#pragma once

#include "genlib/core/result.h"

#include <stdexcept>

// Any attribute of a map may be wrong, so reading unwinds with an exception. `Reader::read` turns
// it into a `Result`, and it goes no further.
namespace seedscope::tiled {

struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
    throw Refusal(fmt::format(format, std::forward<Args>(args)...));
}

template <class T>
T orRefuse(Result<T> result) {
    if (!result) {
        throw Refusal(result.error().message);
    }
    return std::move(*result);
}

/// Puts `place` before the message of whatever `read` refuses.
auto inside(std::string_view place, const auto& read) {
    try {
        return read();
    } catch (const Refusal& refusal) {
        refuse("{}: {}", place, refusal.what());
    }
}

} // namespace seedscope::tiled

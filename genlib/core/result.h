#pragma once

#include <fmt/core.h>
#include <tl/expected.hpp>

#include <memory>
#include <string>
#include <utility>

namespace seedscope {

struct Artifact;

enum class Failure {
    BadInput,      ///< The request is wrong whatever the seed.
    Unmet,         ///< The request is well formed, but cannot be satisfied.
    ChangedAssets, ///< The files that a recipe names are not those that it was made with.
    Cancelled,     ///< The caller asked to stop.
};

/// The message is for the user: it names the place, the cause and what would work.
struct Error {
    Failure kind = Failure::BadInput;
    std::string message;
    std::shared_ptr<const Artifact> partial; ///< How far a generator got, if it can show that.

    /// The same error, said of a file or another enclosing place.
    [[nodiscard]] Error within(std::string_view place) const {
        return {kind, fmt::format("{}: {}", place, message), partial};
    }
};

template <class T>
using Result = tl::expected<T, Error>;

template <class... Args>
tl::unexpected<Error> badInput(fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(
        Error{Failure::BadInput, fmt::format(format, std::forward<Args>(args)...)});
}

template <class... Args>
tl::unexpected<Error> unmet(fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(Error{Failure::Unmet, fmt::format(format, std::forward<Args>(args)...)});
}

inline tl::unexpected<Error> cancelled() {
    return tl::unexpected(Error{Failure::Cancelled, "cancelled"});
}

/// Puts `place` before the message of a failed result.
template <class T>
Result<T> within(std::string_view place, Result<T> result) {
    if (!result) {
        return tl::unexpected(result.error().within(place));
    }
    return result;
}

} // namespace seedscope

/// Returns the error of `expression` from the enclosing function, if there is one.
#define SEEDSCOPE_CHECK(expression)                                                                \
    do {                                                                                           \
        if (auto checked = (expression); !checked) {                                               \
            return tl::unexpected(std::move(checked.error()));                                     \
        }                                                                                          \
    } while (false)

/// Declares `name` as the value of `expression`, or returns its error.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared
#define SEEDSCOPE_TRY(name, expression)                                                            \
    auto name##Result = (expression);                                                              \
    if (!name##Result) {                                                                           \
        return tl::unexpected(std::move(name##Result.error()));                                    \
    }                                                                                              \
    auto& name = *name##Result
// NOLINTEND(bugprone-macro-parentheses)

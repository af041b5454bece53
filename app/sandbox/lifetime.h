#pragma once

#include <optional>

namespace seedscope::sandbox {

/// Says when the program should end. SIGINT and SIGTERM always end it.
struct Lifetime {
    std::optional<double> seconds;
    bool untilStdinCloses = false;

    static void catchSignals();

    /// Sleeps for about a millisecond, then returns whether to go on.
    [[nodiscard]] bool continues(double now) const;
};

} // namespace seedscope::sandbox

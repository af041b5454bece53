#pragma once

#include "netdebug/diagnosis/report.h"
#include "tests/family/family.h"

namespace seedscope::test {

/// The trace of streams that have all ended.
std::unique_ptr<Trace> traceOf(std::span<const family::Stream> streams);

/// One game's findings beside what was planted in it.
struct Score {
    struct Outcome {
        family::Fault fault;
        /// Of the same cause, peer and an entity, at a time that meets the fault's. Failing that,
        /// the one that took its place.
        std::optional<Finding> finding;

        [[nodiscard]] bool named() const;
        /// Whether the value is within a tenth of the planted one, or for a ratio a quarter of
        /// its distance from 1.
        [[nodiscard]] bool measured() const;
    };

    std::vector<Outcome> outcomes;
    std::vector<Finding> extras; ///< That no fault accounts for.
    std::vector<double> lagErrors;
    std::string description;
};

Score score(family::Part part, std::uint64_t seed);

} // namespace seedscope::test

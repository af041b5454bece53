#pragma once

#include "netdebug/diagnosis/census.h"
#include "netdebug/diagnosis/detectors/stall.h"

namespace seedscope {

/// The entities whose every frame is followed. In a crowd, those are the ones furthest off.
class Suspects {
public:
    static constexpr std::size_t most = 96;

    /// What a dossier is read with.
    struct Context {
        const Pairing& pair;
        const Aligner& aligner;
        const detect::Stalls& stalls;
    };

    /// Follows the suspects through those times of the client's, takes in new ones, and closes the
    /// dossiers that are full or whose entity has gone.
    void follow(const Context& context, const Census& census, const Interval& times,
                const Events& events, Docket& settled);

    /// Reads the open dossier that has waited longest. False if all are up to date.
    bool review(const Context& context);

    /// Adds what the open dossiers said when they were last read.
    void report(Docket& docket) const;

private:
    struct Case {
        Dossier dossier;
        double opened = 0; ///< The client's time.
        std::optional<Docket::Key> lingering;
        Verdicts verdicts;
        double read = -never; ///< The client's time up to which `verdicts` go.
    };

    void admit(const Context& context, const Census& census, const Interval& times,
               const Events& events, Docket& settled);
    void read(const Context& context, Case& suspect) const;
    void close(const Context& context, EntityKey key, Docket& settled);

    std::map<EntityKey, Case> cases_;
    /// The faults whose error was still there when their dossier was closed.
    std::map<EntityKey, Docket::Key> lingering_;
    double until_ = -never;
};

} // namespace seedscope

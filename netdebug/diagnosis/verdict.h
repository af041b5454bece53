#pragma once

#include "netdebug/diagnosis/finding.h"
#include "netdebug/diagnosis/numbers.h"

namespace seedscope {

/// What one detector holds against one entity, or against a whole peer. Times are the server's.
struct Verdict {
    Cause cause = Cause::Unexplained;
    Interval when;
    std::optional<double> value;
    /// The sentence is the peer's name, `lead`, the entities and `tail`.
    std::string lead;
    std::string tail;
    Evidence evidence;
    /// Among the verdicts of one fault, the weightiest speaks for all.
    double weight = 0;
    /// Keeps two faults of one cause apart, such as two properties.
    std::string variant;
    TraitsPointer entity;
};

using Verdicts = std::vector<Verdict>;

/// Verdicts gathered into faults.
class Docket {
public:
    using Key = std::pair<Cause, std::string>;

    struct Fault {
        Verdict weightiest;
        Interval when;
        std::map<EntityKey, TraitsPointer> entities;
        std::string space; ///< Of the weightiest, as is the server.
        PeerId server = 0;

        /// With no number yet.
        [[nodiscard]] Finding finding(const Peer& peer) const;
    };

    void add(Verdict verdict);
    void add(const Docket& other, const std::string& space, PeerId server);

    /// Removes what another fault here explains.
    void dropSideEffects();

    [[nodiscard]] const std::map<Key, Fault>& faults() const { return faults_; }

private:
    void add(const Key& key, Fault fault);

    std::map<Key, Fault> faults_;
};

/// "12.5 s", to a tenth.
std::string timeText(double t);

/// Keeps at most a few hundred points of a long series, and the extremes among them.
Evidence::Series thinned(Evidence::Series series);

} // namespace seedscope

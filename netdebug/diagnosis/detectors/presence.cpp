#include "netdebug/diagnosis/detectors/streaks.h"

namespace seedscope::detect {
namespace {

/// Time for a lost spawn to be sent again, or for a body to fade.
constexpr double grace = 1.2;

void conclude(Verdict& verdict) {
    verdict.value = verdict.when.seconds() + Census::step;
    verdict.tail = fmt::format(" for {} s{}", roughly(*verdict.value), verdict.tail);
}

class Presence : public RollDetector {
public:
    Presence() : RollDetector({grace, 0.15, conclude}) {}

private:
    void look(const Pairing& /*pair*/, const Aligner& /*aligner*/, const Census::Roll& roll,
              Docket& /*settled*/) override {
        for (const TraitsPointer& entity : roll.onlyShown) {
            streaks.wrong({entity->id.key, "ghost"}, roll.t, [&] {
                return Verdict{.cause = Cause::Ghost,
                               .lead = "shows",
                               .tail = ", although the server has nothing there for it",
                               .entity = entity};
            });
        }
        for (const TraitsPointer& entity : roll.notShown) {
            streaks.wrong({entity->id.key, "missing"}, roll.t, [&] {
                return Verdict{.cause = Cause::Missing,
                               .lead = "does not show",
                               .tail = ", although the server has it",
                               .entity = entity};
            });
        }
    }
};

} // namespace

std::unique_ptr<RollDetector> presence() {
    return std::make_unique<Presence>();
}

} // namespace seedscope::detect

#include "netdebug/diagnosis/finding.h"

namespace seedscope {

std::span<const CauseInfo> allCauses() {
    static const CauseInfo causes[] = {
        {"speed-mismatch", "Speed mismatch", "×",
         "Move the entity with one function and one table of speeds on both sides. Check the time "
         "step, diagonal input and speed bonuses.",
         Cause::SpeedMismatch},
        {"offset", "Offset", "",
         "Check the spawn position, and that both sides mean the same point of the entity: its "
         "centre, feet or corner.",
         Cause::Offset},
        {"lost-update", "Lost update", "",
         "Send changes reliably, or as differences from a snapshot that the client has "
         "acknowledged, and send the full state now and then.",
         Cause::LostUpdate},
        {"stale-velocity", "Stale velocity", "",
         "Send the stop as well as the start, clear the velocity on arrival, and extrapolate for "
         "a moment only.",
         Cause::StaleVelocity},
        {"impulse-mismatch", "Impulse mismatch", "×",
         "Use the same force, mass and friction on both sides, let friction depend on time rather "
         "than on frames, and apply each push once.",
         Cause::ImpulseMismatch},
        {"collision-mismatch", "Collision mismatch", "",
         "Give both sides the same obstacles, collision layers and body sizes at this place.",
         Cause::CollisionMismatch},
        {"stall", "Client stall", " s",
         "Profile the client at this moment for loading, garbage collection or a blocking call. "
         "If the pause is meant, send suspend and resume.",
         Cause::Stall},
        {"server-stall", "Server stall", " s",
         "Profile the server at this moment, and move saving, loading and queries off the thread "
         "that ticks.",
         Cause::ServerStall},
        {"excess-lag", "Excess lag", " s",
         "Look for a queue of snapshots that is never drained, a delay that is applied twice, or "
         "heavy smoothing.",
         Cause::ExcessLag},
        {"clock-drift", "Clock drift", " s/s",
         "Steer the client's render time toward the server's timestamps instead of summing frame "
         "times, and check that both assume the same tick rate.",
         Cause::ClockDrift},
        {"ghost", "Ghost", " s",
         "Send removals reliably, and remove what a snapshot leaves out. If the entity is only "
         "cosmetic, ignore its kind in the rules.",
         Cause::Ghost},
        {"missing", "Missing entity", " s",
         "Send spawns reliably, also to late joiners. If the client should not see the entity, "
         "have the server send relevant.",
         Cause::Missing},
        {"hitbox-mismatch", "Hit-box mismatch", "×",
         "Load shapes from the same data on both sides. Check radius against diameter, half "
         "against whole extents, and the sprite's scale.",
         Cause::HitboxMismatch},
        {"rewind-error", "Rewind error", " s",
         "Rewind to the time that the attacker rendered, which includes the link's delay and the "
         "interpolation delay. Best, send that time with the claim.",
         Cause::RewindError},
        {"property-mismatch", "Property mismatch", " s",
         "Mark the property as changed wherever the server writes it, and let the server's value "
         "replace what the client predicted.",
         Cause::PropertyMismatch},
        {"transform", "Flipped or scaled", "×",
         "Report positions in the same units and axes on both sides. If the game itself differs, "
         "convert in one place.",
         Cause::Transform},
        {"world-mismatch", "World mismatch", "",
         "Build the level from the same seed, data and generator version, with a random stream "
         "that nothing else draws from.",
         Cause::WorldMismatch},
        {"unexplained", "Unexplained error", "",
         "Step through the moment at which the error begins, and compare the entity's fields in "
         "the inspector.",
         Cause::Unexplained},
    };
    return causes;
}

const CauseInfo& infoOf(Cause cause) {
    return *std::ranges::find(allCauses(), cause, &CauseInfo::cause);
}

double severityOf(Cause cause, double value) {
    return std::abs(infoOf(cause).unit == "×" ? value - 1 : value);
}

std::string Finding::valueText() const {
    return value ? roughly(*value) + infoOf(cause).unit : "";
}

std::string roughly(double number) {
    return std::abs(number) >= 100 ? fmt::format("{:.0f}", number) : fmt::format("{:.3g}", number);
}

} // namespace seedscope

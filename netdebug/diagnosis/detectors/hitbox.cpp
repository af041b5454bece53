#include "netdebug/diagnosis/detectors/streaks.h"

namespace seedscope::detect {
namespace {

using protocol::Shape;

constexpr double leastDifference = 0.03;
constexpr std::array purposes = {std::pair{Shape::Purpose::Body, "body"},
                                 std::pair{Shape::Purpose::Hurt, "hurt box"},
                                 std::pair{Shape::Purpose::Attack, "attack box"}};

/// What all of an entity's shapes of one purpose cover together.
struct Outline {
    Vec3 size;
    Vec3 centre;
    Shape::Form form = Shape::Form::Box;
};

std::optional<Outline> outlineOf(const Traits& traits, Shape::Purpose purpose, double scale) {
    std::optional<Outline> outline;
    Vec3 low{never, never, never};
    Vec3 high = low * -1;
    for (const Shape& shape : traits.shapes) {
        if (shape.purpose != purpose) {
            continue;
        }
        for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
            low.*axis = std::min(low.*axis, shape.offset.*axis - std::abs(shape.size.*axis) / 2);
            high.*axis = std::max(high.*axis, shape.offset.*axis + std::abs(shape.size.*axis) / 2);
        }
        outline = {(high - low) * (1 / scale), mix(low, high, 0.5) * (1 / scale), shape.form};
    }
    return outline;
}

/// Of the axis on which they differ most.
double sizeRatio(const Outline& shown, const Outline& truth) {
    double ratio = 1;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const bool both = shown.size.*axis > 0 && truth.size.*axis > 0;
        const double each = both ? shown.size.*axis / truth.size.*axis : 1;
        ratio = std::abs(std::log(each)) > std::abs(std::log(ratio)) ? each : ratio;
    }
    return ratio;
}

/// How the client's differs, in words. Empty if it does not.
std::string differenceOf(const Outline& shown, const Outline& truth, bool sameAxes) {
    const double ratio = sizeRatio(shown, truth);
    const double apart = sameAxes ? distance(shown.centre, truth.centre) : 0;
    if (std::abs(ratio - 1) > leastDifference) {
        return fmt::format("{} times the size of the server's", roughly(ratio));
    }
    if (apart > length(truth.size) / 10) {
        return fmt::format("{} away from the server's", roughly(apart));
    }
    return shown.form == truth.form ? "" : "of another form than the server's";
}

/// An attack's shape may change as it swings, and the client's is then a moment early or late.
bool hadLately(const Party& server, EntityKey key, const Outline& shown, double t) {
    for (int i = -6; i <= 6; ++i) {
        const StoredFrame frame = frameNear(server.frames(), t + i * 0.04);
        const auto row = frame.find(key);
        const auto truth =
            row ? outlineOf(*frame.traits(*row), Shape::Purpose::Attack, 1) : std::nullopt;
        if (truth && differenceOf(shown, *truth, true).empty()) {
            return true;
        }
    }
    return false;
}

class Hitboxes : public RollDetector {
public:
    // An attack's shape is there only for moments, so a streak waits long for the next.
    Hitboxes() : RollDetector({0.8, 20, [](Verdict&) {}}) {}

private:
    void look(const Pairing& pair, const Aligner& aligner, const Census::Roll& roll,
              Docket& settled) override {
        for (const Census::Record* record : roll.shared) {
            if (record->shapesDiffer || !streaks.empty()) {
                compare(pair, *record, aligner.transform(), roll.t, settled);
            }
        }
    }

    void compare(const Pairing& pair, const Census::Record& record,
                 const std::optional<Transform>& transform, double t, Docket& settled) {
        for (const auto& [purpose, name] : purposes) {
            const auto truth = outlineOf(*record.truth, purpose, 1);
            auto shown = outlineOf(*record.shown, purpose, 1);
            if (!truth || !shown) {
                continue;
            }
            // A client in other units may or may not report its shapes in them.
            if (transform && std::abs(sizeRatio(*shown, *truth) - 1) > 0.001) {
                shown = outlineOf(*record.shown, purpose, transform->scale());
            }
            const bool comparable = !transform || !transform->swapsAxes();
            const std::string difference =
                comparable ? differenceOf(*shown, *truth, !transform) : "";
            Streaks::Key key{record.shown->id.key, name};
            if (difference.empty() || (purpose == Shape::Purpose::Attack &&
                                       hadLately(pair.server, key.first, *shown, t))) {
                streaks.right(key, settled);
                continue;
            }
            streaks.wrong(std::move(key), t, [&, name = name] {
                return Verdict{
                    .cause = Cause::HitboxMismatch,
                    .value = sizeRatio(*shown, *truth),
                    .lead = "gives",
                    .tail = fmt::format(" {} {} {}", name[0] == 'a' ? "an" : "a", name, difference),
                    .entity = record.truth};
            });
        }
    }
};

} // namespace

std::unique_ptr<RollDetector> hitboxes() {
    return std::make_unique<Hitboxes>();
}

} // namespace seedscope::detect

#include "genlib/core/text.h"
#include "netdebug/diagnosis/detectors/streaks.h"

namespace seedscope::detect {
namespace {

/// A value that the server had at one of these times is only early or late.
constexpr std::array nearbySeconds = {0.0, -0.3, 0.3, -0.6};

/// One side may round for sending or showing.
bool roundsAlike(double shown, double truth) {
    const bool oneIsWhole = (shown == std::round(shown)) != (truth == std::round(truth));
    return std::abs(shown - truth) <= std::abs(truth) / 1000 ||
           (oneIsWhole && std::abs(truth) > 2 && std::abs(shown - truth) < 1);
}

void conclude(Verdict& verdict) {
    verdict.value = verdict.when.seconds() + Census::step;
    verdict.tail += fmt::format(", and stays wrong for {} s", roughly(*verdict.value));
}

std::string shortened(const std::string& json) {
    const bool plain = parseNumber<double>(json) || json == "true" || json == "false";
    const bool text = json.starts_with('"');
    return plain ? json : inQuotes(text ? std::string_view(json).substr(1, json.size() - 2) : json);
}

class Properties : public RollDetector {
public:
    Properties() : RollDetector({1, 0.25, conclude}) {}

private:
    void look(const Pairing& pair, const Aligner& /*aligner*/, const Census::Roll& roll,
              Docket& /*settled*/) override {
        std::vector<StoredFrame> nearby;
        for (const Census::Record* record : roll.shared) {
            if (!record->propsDiffer) {
                continue;
            }
            for (std::size_t i = nearby.size(); i < nearbySeconds.size(); ++i) {
                nearby.push_back(frameNear(pair.server.frames(), roll.t + nearbySeconds[i]));
            }
            compare(pair, *record, roll.t, nearby);
        }
    }

    void compare(const Pairing& pair, const Census::Record& record, double t,
                 std::span<const StoredFrame> nearby) {
        for (const auto& prop : record.shown->props) {
            const auto truth = record.truth->props.find(prop.first);
            if (truth == record.truth->props.end() || truth->second == prop.second ||
                pair.rules.ignoresProp(prop.first) || wasNear(record.shown->id.key, prop, nearby)) {
                continue;
            }
            streaks.wrong({record.shown->id.key, prop.first}, t, [&] {
                return Verdict{.cause = Cause::PropertyMismatch,
                               .lead = fmt::format("has {} of", inQuotes(prop.first)),
                               .tail =
                                   fmt::format(" at {} where the server has {}",
                                               shortened(prop.second), shortened(truth->second)),
                               .variant = prop.first,
                               .entity = record.truth};
            });
        }
    }

    static bool wasNear(EntityKey key, const protocol::Props::value_type& prop,
                        std::span<const StoredFrame> nearby) {
        const std::optional<double> shown = parseNumber<double>(prop.second);
        Interval range{never, -never};
        for (const StoredFrame& frame : nearby) {
            const auto row = frame.find(key);
            if (!row || !frame.traits(*row)->props.contains(prop.first)) {
                continue;
            }
            const std::string& truth = frame.traits(*row)->props.at(prop.first);
            const std::optional<double> number = parseNumber<double>(truth);
            if (truth == prop.second || (shown && number && roundsAlike(*shown, *number))) {
                return true;
            }
            range = {std::min(range.from, number.value_or(never)),
                     std::max(range.to, number.value_or(-never))};
        }
        return shown && range.holds(*shown);
    }
};

} // namespace

std::unique_ptr<RollDetector> properties() {
    return std::make_unique<Properties>();
}

} // namespace seedscope::detect

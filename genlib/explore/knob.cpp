#include "genlib/explore/knob.h"

#include "genlib/core/round_step.h"
#include "genlib/core/text.h"

#include <cmath>

namespace seedscope {
namespace {

constexpr double usualSpawns = 20;

double numberOf(const Value& value) {
    const auto* real = std::get_if<double>(&value);
    return real != nullptr ? *real : Rate(value).amount;
}

} // namespace

std::optional<Knob> Knob::of(const Param& param, const Values& values) {
    Knob knob(param);
    const Value now = knob.valueIn(values);
    Range span;
    if (const auto* whole = std::get_if<IntegerParam>(&param.type)) {
        span = whole->usual.value_or(whole->range);
        knob.allowed_ = whole->range;
    } else if (const auto* real = std::get_if<RealParam>(&param.type)) {
        span = real->usual.value_or(real->range);
        knob.notchesInOne_ = std::round(std::pow(10, real->decimals));
        knob.allowed_ = {std::ceil(real->range.least * knob.notchesInOne_),
                         std::floor(real->range.most * knob.notchesInOne_)};
    } else if (const auto* choice = std::get_if<ChoiceParam>(&param.type)) {
        span.most = static_cast<double>(choice->choices.size()) - 1;
    } else if (std::holds_alternative<RateParam>(param.type)) {
        const Rate rate(now);
        knob.isPercentage_ = !rate.exact;
        knob.allowed_.most = rate.exact ? Rate::mostExact : 100;
        span.most =
            rate.exact ? std::clamp<double>(3 * rate.amount, usualSpawns, Rate::mostExact) : 100;
    } else {
        return std::nullopt;
    }
    knob.first_ =
        std::min(knob.notchOf(now), static_cast<int>(std::lround(span.least * knob.notchesInOne_)));
    knob.last_ =
        std::max(knob.notchOf(now), static_cast<int>(std::lround(span.most * knob.notchesInOne_)));
    return knob;
}

Value Knob::valueIn(const Values& values) const {
    const auto value = values.find(param_.key);
    return value == values.end() ? param_.initial() : value->second;
}

bool Knob::isOrdered() const {
    return !std::holds_alternative<ChoiceParam>(param_.type);
}

void Knob::stretchPast(const Value& value) {
    const int near = stops() / 8;
    const double length = stops();
    if (unleashed_ && notchOf(value) >= last_ - near) {
        last_ = std::max(last_, static_cast<int>(std::min(allowed_.most, last_ + length)));
    }
    if (unleashed_ && notchOf(value) <= first_ + near) {
        first_ = std::min(first_, static_cast<int>(std::max(allowed_.least, first_ - length)));
    }
}

int Knob::notchOf(const Value& value) const {
    if (isOrdered()) {
        return static_cast<int>(std::lround(numberOf(value) * notchesInOne_));
    }
    const std::vector<std::string>& choices = std::get<ChoiceParam>(param_.type).choices;
    const auto choice = std::ranges::find(choices, toText(value));
    return choice == choices.end() ? 0 : static_cast<int>(choice - choices.begin());
}

int Knob::stopOf(const Value& value) const {
    return std::clamp(notchOf(value), first_, last_) - first_;
}

Value Knob::at(int stop) const {
    const int notch = first_ + stop;
    if (!isOrdered()) {
        return std::get<ChoiceParam>(param_.type).choices[notch];
    }
    if (std::holds_alternative<RealParam>(param_.type)) {
        return notch / notchesInOne_;
    }
    return isPercentage_ ? Value(fmt::format("{}%", notch)) : Value(std::int64_t{notch});
}

std::vector<int> Knob::spread(int count) const {
    count = isOrdered() ? std::min(count, stops()) : stops();
    std::vector<int> chosen(count);
    for (int i = 1; i < count; ++i) {
        chosen[i] = static_cast<int>(std::lround((stops() - 1.0) * i / (count - 1)));
    }
    return chosen;
}

std::vector<int> Knob::roundStops(int count) const {
    const int step =
        isOrdered() ? static_cast<int>(roundStep(std::max(1.0, (stops() - 1.0) / count))) : 1;
    std::vector<int> chosen;
    for (int stop = (step - first_ % step) % step; stop < stops(); stop += step) {
        chosen.push_back(stop);
    }
    return chosen;
}

std::vector<Knob> knobsOf(const Recipe& recipe, AssetCache& cache) {
    std::vector<Knob> knobs;
    for (const Param& param : panelParams(recipe, cache)) {
        std::optional<Knob> knob = Knob::of(param, recipe.values);
        if (knob && knob->stops() > 1 && param.applies(recipe.values)) {
            knobs.push_back(std::move(*knob));
        }
    }
    return knobs;
}

Result<Knob> findKnob(const Recipe& recipe, AssetCache& cache, std::string_view key) {
    SEEDSCOPE_TRY(param, recipe.generator->param(key));
    std::vector<std::string> keys;
    for (Knob& knob : knobsOf(recipe, cache)) {
        if (knob.param().key == param.key) {
            knob.unleash();
            return knob;
        }
        keys.push_back(knob.param().key);
    }
    return badInput("{} {}. Choose from {}.", param.key,
                    Knob::of(param, recipe.values) ? "has no effect in this recipe"
                                                   : "is neither a number nor a choice",
                    listed(keys));
}

} // namespace seedscope

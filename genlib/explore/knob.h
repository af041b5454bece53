#pragma once

#include "genlib/core/plan.h"

namespace seedscope {

/// A parameter as a row of stops to try: the notches of its slider, or its choices.
class Knob {
public:
    /// Nothing for text and folders. The row stretches to take in its present value.
    static std::optional<Knob> of(const Param& param, const Values& values);

    [[nodiscard]] const Param& param() const { return param_; }
    [[nodiscard]] int stops() const { return last_ - first_ + 1; }
    [[nodiscard]] Value at(int stop) const;

    [[nodiscard]] Value valueIn(const Values& values) const;

    /// Whether its neighbouring stops are alike, as numbers are and choices are not.
    [[nodiscard]] bool isOrdered() const;

    /// Lets `stretchPast` lead it beyond its slider, to all that the parameter allows.
    void unleash() { unleashed_ = true; }

    /// Makes room beyond a value that lies near an end of the row, if it is unleashed.
    void stretchPast(const Value& value);

    /// The stop nearest to a value.
    [[nodiscard]] int stopOf(const Value& value) const;

    /// Those of round values, about `count` of them, for an axis; or every choice.
    [[nodiscard]] std::vector<int> roundStops(int count) const;

    /// At most `count` stops, evenly spread, with both ends; or every choice.
    [[nodiscard]] std::vector<int> spread(int count) const;

private:
    explicit Knob(Param param) : param_(std::move(param)) {}

    [[nodiscard]] int notchOf(const Value& value) const;

    Param param_;
    int first_ = 0; ///< In notches.
    int last_ = 0;
    Range allowed_; ///< In notches too.
    double notchesInOne_ = 1;
    bool unleashed_ = false;
    bool isPercentage_ = false;
};

/// Those that have an effect with the recipe's values and assets, in the panel's order.
std::vector<Knob> knobsOf(const Recipe& recipe, AssetCache& cache);

/// The knob of that parameter, unleashed, or an error that says why there is none.
Result<Knob> findKnob(const Recipe& recipe, AssetCache& cache, std::string_view key);

} // namespace seedscope

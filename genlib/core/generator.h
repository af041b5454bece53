#pragma once

#include "genlib/core/artifact.h"
#include "genlib/core/assets.h"
#include "genlib/core/param.h"
#include "genlib/core/random.h"

#include <functional>
#include <limits>
#include <stop_token>

namespace seedscope {

struct RunOptions {
    static constexpr int lastStep = std::numeric_limits<int>::max();

    int threads = 1;        ///< Never changes the result.
    bool listSteps = false; ///< Fills `Artifact::steps`.
    /// Returns the work as it stood after this step, counted from 0, without metrics. Generators
    /// are quick enough to run again for each frame of an animation, so no step is stored.
    int untilStep = lastStep;
    bool overlays = false; ///< Adds the layers that explain a result.
    std::stop_token stop;
};

/// A pure function of the seed, safe to call from many threads at once.
using Runner = std::function<Result<Artifact>(Seed, const RunOptions&)>;

/// A checked value for every parameter of a generator, with its assets loaded.
struct Inputs {
    Values values;
    std::map<std::string, AssetPointer, std::less<>> assets;

    /// What `Generator::prepare` has to say of a recipe that it accepts.
    std::vector<std::string> warnings;

    [[nodiscard]] int integer(const std::string& key) const {
        return static_cast<int>(std::get<std::int64_t>(values.at(key)));
    }
    [[nodiscard]] double real(const std::string& key) const {
        return std::get<double>(values.at(key));
    }
    [[nodiscard]] const std::string& text(const std::string& key) const {
        return std::get<std::string>(values.at(key));
    }
    template <class Decoded>
    [[nodiscard]] std::shared_ptr<const Decoded> asset(const std::string& key) const {
        return std::static_pointer_cast<const Decoded>(assets.at(key));
    }
};

struct Metric {
    std::string key;
    std::string label;
    std::string unit;
    std::string help;
    bool whole = false; ///< It counts something, so a histogram has a bar for each number.
};

struct Preset {
    std::string name;
    std::string title;
    Values values; ///< Those that differ from the defaults.
};

struct Generator {
    std::string name;
    std::string title;
    std::string summary;
    int revision = 1; ///< Raised whenever a recipe would give another result.
    std::vector<Param> params;
    std::vector<Metric> metrics;
    std::vector<Preset> presets;

    /// Checks the values against each other and does the work that no seed changes.
    Result<Runner> (*prepare)(Inputs&) = nullptr;

    /// Declares a key that only some assets give a meaning, such as `spawn.trap`, if it is one.
    std::optional<Param> (*extraParam)(const std::string& key) = nullptr;

    /// Suits a panel's parameters to the assets, by adding, removing or narrowing some.
    void (*adapt)(std::vector<Param>&, const Inputs&) = nullptr;

    /// Only for a map that is endless to both sides: the values that bring the columns from
    /// `left` to `right` into the result.
    Values (*window)(const Inputs&, double left, double right) = nullptr;

    /// The parameter with that key in any letter case, or an error that lists the keys.
    [[nodiscard]] Result<Param> param(std::string_view key) const;
};

} // namespace seedscope

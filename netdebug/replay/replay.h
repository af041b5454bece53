#pragma once

#include "genlib/explore/difference.h"
#include "netdebug/capture/capture.h"

// Makes again what a capture holds, and says what has changed since.
namespace seedscope {

enum class ReplayStatus {
    Same,
    Differs,
    // Against another recipe, by whether the expectation held then and holds now:
    StillBroken,
    Fixed,
    Holds,
    Broken,

    Skipped,
    Error,
};

/// Whether it should fail a job, as `Differs` does. An error is no verdict.
bool isSetback(ReplayStatus status);

/// A parameter or a metric.
struct ChangedValue {
    std::string key;
    std::string before;
    std::string after;
};

struct ChangedAsset {
    std::string key;
    std::string folder; ///< Where today's files are.
    /// All three are empty if the capture's files were left out, and only the digest tells.
    std::vector<std::string> added;
    std::vector<std::string> gone;
    std::vector<std::string> changed;
};

struct RecipeChanges {
    std::optional<std::pair<int, int>> revision;
    std::vector<ChangedValue> values;
    std::vector<ChangedAsset> assets;
};

RecipeChanges recipeChanges(const Recipe& before, const Plan& after);

struct ReplayedSeed {
    std::string generator;
    Seed seed = 0;
    RecipeChanges recipe;
    std::vector<ChangedValue> metrics;
    std::vector<LayerDifference> layers;

    struct Run {
        std::string digest;
        std::string failure;
        bool expectationHolds = true;
        /// Of a seed that failed, how far it got, or null. The two lie over each other at their
        /// anchors.
        std::shared_ptr<const Artifact> result;
    };
    Run before;
    Run after;

    /// As captured, or `!failed` for a seed that failed with none. May be empty.
    std::string expectation;
    std::vector<std::pair<std::string, double>> measured; ///< The metrics that it names, today.

    [[nodiscard]] bool same() const {
        return before.digest == after.digest && before.failure == after.failure &&
               metrics.empty() && layers.empty();
    }
};

/// Findings are the same if cause and peer are.
struct ReplayedFinding {
    enum class Fate {
        Reproduced,
        Gone,
        New,
        CutShort, ///< Found in the whole run. The clip alone did not show it even when made.
    };

    Fate fate = Fate::Reproduced;
    std::string cause;
    std::string peer;
    std::string summary;
};

struct Replayed {
    std::filesystem::path file;
    ReplayStatus status = ReplayStatus::Same;
    std::string reason; ///< Why it was skipped, or what the error is.
    std::string note;
    std::optional<ReplayedSeed> seed;
    std::optional<std::vector<ReplayedFinding>> findings; ///< If streams were diagnosed.
    std::filesystem::path picture;                        ///< For whoever writes one to fill in.
    double seconds = 0;
};

/// Regenerates its seed and diagnoses its streams again, or else tries its seed on the values and
/// files of `against`. Safe to call from many threads.
Replayed replayCapture(const std::filesystem::path& file, const Plan* against = nullptr);

/// The captured recipe, ready to run. If its assets were left out, their folder is looked for
/// around `file`, as for a link, and may have changed.
Result<Plan> planOfCapture(const CapturedSeed& seed, const std::filesystem::path& file);

/// Such as "still broken".
std::string_view nameOf(ReplayStatus status);
std::string_view nameOf(ReplayedFinding::Fate fate);

/// One line of plain text, such as "differs: 12 tiles and 1 marker".
std::string summaryOf(const Replayed& replayed);

/// All that differs, in lines of plain text.
std::vector<std::string> detailsOf(const Replayed& replayed);
std::vector<std::string> detailsOf(const RecipeChanges& changes);

/// Valid UTF-8 on one line, with nothing that a terminal or XML would not take as text.
std::string printable(std::string_view text);

} // namespace seedscope

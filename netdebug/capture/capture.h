#pragma once

#include "genlib/core/plan.h"

#include <filesystem>

// All that a .seedcap holds beside the peers' streams, which `openTrace` reads.
namespace seedscope {

/// A seed, and what it gave when it was captured.
struct CapturedSeed {
    /// It holds its assets unless they were left out, and names a folder by the end of its path.
    Recipe recipe;
    std::shared_ptr<const Artifact> result; ///< Of a seed that failed, how far it got, or null.
    std::string digest;                     ///< Empty if it failed.
    std::string failure;                    ///< Why it did.
    /// By key, since a later version may declare others.
    std::vector<std::pair<std::string, double>> metrics;
    std::string expectation; ///< An expression that should hold, such as `unreachable == 0`.
    /// Values of the stored recipe that this version cannot use, as `KEY=VALUE`.
    std::vector<std::string> setAside;
};

struct CapturedPeer {
    std::string name;
    std::string role;
    std::string build; ///< As its hello gave it. May be empty.
};

/// As the diagnosis gave it when the capture was made, from all that it had seen.
struct CapturedFinding {
    std::string cause;
    std::string peer;
    std::vector<std::string> entities;
    double from = 0;
    double to = 0;
    std::string summary;
};

/// Describes the streams that a capture holds.
struct Incident {
    double from = 0; ///< In the server's time, like the findings.
    double to = 0;
    std::string trigger; ///< What an unattended capture was made for, such as a mark's text.
    std::vector<CapturedPeer> peers;
    std::vector<CapturedFinding> findings;
    /// What these streams alone were diagnosed as, which a replay has to find again. A few seconds
    /// may be too few to show a longer fault, such as clock drift.
    std::vector<CapturedFinding> ownFindings;
};

/// What was on screen.
struct CapturedView {
    std::string workspace;     ///< `design`, `explore` or `debug`. Empty without a studio.
    std::optional<Rect> shown; ///< In the units of the map or the world.
    std::optional<Point> pin;  ///< The place that the note is about.
    std::optional<double> time;
    /// The rest, such as layers and the selection, under names that the workspace chooses.
    std::map<std::string, std::string> settings;
};

struct Capture {
    std::string version; ///< Of the program. `writeCapture` fills these two in if empty.
    std::string created; ///< UTC, as in 2027-01-04T16:20:00Z.
    std::string note;
    std::optional<CapturedSeed> seed;
    std::optional<Incident> incident;
    CapturedView view;
    std::string screenshot; ///< A PNG, or empty.
};

/// Runs the plan's own seed. One that fails is captured with its failure.
Result<CapturedSeed> captureSeed(const Plan& plan, std::string_view expectation = {});

/// The same, without the files of the user's own folders. Their digests stay.
CapturedSeed withoutAssets(CapturedSeed seed);

/// The capture as `writeCapture` stores it: dated, and with no user name, token or absolute path.
Capture shareable(Capture capture);

/// Writes one whole file or nothing. `streams` is a recording whose peers it also gets, and may be
/// `file` itself. No user name or absolute path reaches the file.
Result<void> writeCapture(const Capture& capture, const std::filesystem::path& file,
                          const std::filesystem::path& streams = {});

enum class CaptureDepth {
    Outline, ///< Quick, for a list of many: no assets and no result.
    Whole,
};

/// Refuses a damaged, foreign or newer file by name. A plain recording gives an empty capture.
Result<Capture> readCapture(const std::filesystem::path& file,
                            CaptureDepth depth = CaptureDepth::Whole);

/// Whether the file holds any peer's stream.
Result<bool> hasStreams(const std::filesystem::path& file);

/// The .seedcap files in a folder and below it, in name order.
Result<std::vector<std::filesystem::path>> capturesIn(const std::filesystem::path& folder);

} // namespace seedscope

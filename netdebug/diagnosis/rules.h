#pragma once

#include "netdebug/diagnosis/finding.h"

#include <filesystem>

namespace seedscope {

/// What a team has decided not to hear about. Names are in lower case, and match in any.
struct Rules {
    /// A known finding. An empty list allows anything.
    struct Accepted {
        int line = 0;
        Cause cause = Cause::Unexplained;
        std::vector<std::string> peers;
        std::vector<std::string> kinds;
        std::vector<std::string> entities;
        std::optional<double> upTo; ///< A finding that has grown past this is not the known one.

        [[nodiscard]] bool covers(const Finding& finding) const;
    };

    std::vector<std::string> ignoredKinds;
    std::vector<std::string> ignoredProps;
    std::vector<Accepted> accepted;

    static Result<Rules> parse(std::string_view text);
    static Result<Rules> read(const std::filesystem::path& file);

    [[nodiscard]] bool ignoresKind(std::string_view kind) const;
    [[nodiscard]] bool ignoresProp(std::string_view name) const;
    [[nodiscard]] bool accepts(const Finding& finding) const;
};

} // namespace seedscope

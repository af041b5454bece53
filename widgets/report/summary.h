#pragma once

#include "netdebug/capture/capture.h"

namespace seedscope::report {

struct Table {
    std::string heading;
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> rows;
    bool leads = false; ///< It stands before the pictures, at full width.
};

/// What every report says, as plain text.
struct Summary {
    std::string title;
    std::string origin; ///< The version and the date.
    std::string note;
    std::string link;
    std::vector<std::pair<std::string, std::string>> facts;
    std::vector<Table> tables; ///< None is empty.
};

/// Of a capture that is `shareable`.
Summary summaryOf(const Capture& capture);

/// "1 peer", "2 peers".
std::string counted(std::size_t count, std::string_view noun);

/// "4.2 to 15.0 s".
std::string spanText(double from, double to);

} // namespace seedscope::report

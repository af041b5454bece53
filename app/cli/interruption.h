#pragma once

#include <stop_token>

namespace seedscope::cli {

/// From the first call on, Ctrl-C, SIGTERM and a closed terminal request this stop in place of
/// ending the program, so that a command can leave its files whole.
std::stop_token interruption();

} // namespace seedscope::cli

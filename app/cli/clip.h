#pragma once

#include "netdebug/capture/capture.h"

#include <nlohmann/json_fwd.hpp>

// What `clip` and `record --capture-on` share.
namespace seedscope::cli {

nlohmann::ordered_json jsonOfClip(const std::string& file, const Capture& capture);

/// "bug.seedcap: 10.0 to 35.0 s of 3 peers; offset".
std::string lineOfClip(const std::string& file, const Capture& capture);

} // namespace seedscope::cli

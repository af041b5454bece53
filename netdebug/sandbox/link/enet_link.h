#pragma once

#include "genlib/core/result.h"
#include "netdebug/sandbox/link/link.h"

#include <memory>

namespace seedscope::sandbox {

struct ListeningLink {
    std::unique_ptr<Link> link;
    std::uint16_t port = 0;
};

/// Port 0 takes a free one.
Result<ListeningLink> listenOverEnet(const std::string& host, std::uint16_t port);

Result<std::unique_ptr<Link>> dialOverEnet(const std::string& host, std::uint16_t port);

} // namespace seedscope::sandbox

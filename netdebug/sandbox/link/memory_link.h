#pragma once

#include "netdebug/sandbox/link/link.h"

#include <memory>

namespace seedscope::sandbox {

/// A perfect network within one thread, for play in virtual time. It must outlive its links.
class MemoryNetwork {
public:
    /// For one server at a time.
    std::unique_ptr<Link> listen();
    std::unique_ptr<Link> dial();

private:
    class End;

    End* server_ = nullptr;
    PeerId lastPeer_ = 0;
};

} // namespace seedscope::sandbox

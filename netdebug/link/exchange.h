#pragma once

#include "netdebug/link/access.h"
#include "netdebug/link/inbox.h"

#include <list>

namespace seedscope {

class Connection;

/// What all connections share. Only the sockets' thread touches it.
struct Exchange {
    Inbox& inbox;
    Access access;
    std::string watchLine;            ///< Empty while every space is wanted.
    std::list<Connection*> strangers; ///< Have dialled us, and not said hello. The oldest is first.
    std::list<Connection*> peers;     ///< Have said hello.
};

} // namespace seedscope

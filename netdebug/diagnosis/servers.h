#pragma once

#include "netdebug/trace/trace.h"

// Which server a client is compared with.
namespace seedscope {

/// All that have frames in the space, the oldest first.
std::vector<const Peer*> serversOf(const Trace& trace, const std::string& space);

/// The server that runs a space: a connected one before one that has gone, then the newest.
const Peer* serverOf(const Trace& trace, const std::string& space);

/// Servers may follow each other in a space. Of those that ran it at once, the client's is the one
/// that it resembles.
std::vector<const Peer*> ownServers(std::vector<const Peer*> servers, const Peer& client,
                                    const std::string& space);

/// When `server` began in the space, by the client's clock. With no clocks, it was always there.
double takeover(const Peer& server, const Peer& client, const std::string& space);

} // namespace seedscope

#pragma once

#include "widgets/world/scene.h"

// When a client's value counts as other than the server's. A field that either of them never sent
// is no difference.
namespace seedscope {

/// Where one peer stands with one entity.
enum class Standing : std::uint8_t {
    Has,
    Ghost,    ///< A client has it, and the server does not.
    Missing,  ///< The server has it, and this client should.
    Withheld, ///< The server's `relevant` leaves it out for this client.
    Absent,
    Unknown, ///< The peer has no frame for this moment.
};

Standing standingOf(const PeerSightings& peer, const Sighting* own, const Sighting* onServer);
QString nameOf(Standing standing);

/// To the decimal place at which the tolerance has two digits, so that a column of them lines up.
QString errorText(double error, double tolerance);

bool velocitiesDiffer(const Sighting& server, const Sighting& client);
bool rotationsDiffer(const Sighting& server, const Sighting& client);
bool kindsDiffer(const Sighting& server, const Sighting& client);
bool shapesDiffer(const std::vector<protocol::Shape>& server,
                  const std::vector<protocol::Shape>& client);
bool propDiffers(const Sighting& server, const Sighting& client, const std::string& name);

/// Whether any of the above do, or the position does.
bool anyDiffers(const Sighting& server, const Sighting& client, double tolerance);

} // namespace seedscope

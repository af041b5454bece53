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

/// Clients interpolate and round these, so they are seldom equal to the last digit. `slack` is a
/// share of the speed, or radians.
bool velocitiesDiffer(const Sighting& server, const Sighting& client, double slack = 0.05);
bool rotationsDiffer(const Sighting& server, const Sighting& client, double slack = 0.05);

bool kindsDiffer(const Sighting& server, const Sighting& client);
bool shapesDiffer(const std::vector<protocol::Shape>& server,
                  const std::vector<protocol::Shape>& client);
bool propDiffers(const Sighting& server, const Sighting& client, const std::string& name);

/// From the least to the most telling.
enum class Difference : std::uint8_t {
    None,
    Rotation,
    Velocity,
    Props,
    Shape,
    Kind,
    Position,
    Missing,
    Ghost
};

/// The most telling way in which a client's entity, or its lack of it, differs from the server's.
Difference differenceOf(const PeerSightings& peer, const Sighting* own, const Sighting* onServer,
                        double tolerance);
QString nameOf(Difference difference);

/// What is wrong with the entity that its marks do not make plain, such as "missing on p1" or
/// "hp: server 74, p2 78". Empty if nothing is.
QString hiddenDifference(const Scene& scene, EntityKey key);

} // namespace seedscope

#pragma once

#include "netdebug/diagnosis/pairing.h"
#include "netdebug/diagnosis/path.h"

// The few entities and moments that a client is aligned by. `until` is a time of the client's.
namespace seedscope {

/// The seconds before `until` that one fit rests on.
inline constexpr double fitWindow = 1.5;

std::vector<EntityKey> pickMovers(const Pairing& pair, protocol::Mode mode, double until);

/// The coarsest power of ten, up to `grain`, of which every coordinate is a multiple.
double grainOf(std::span<const Path> paths, double grain);

/// The shift to the frame of the server's that looks most like the client's, within some minutes.
std::optional<double> likestShift(const Pairing& pair, double until, double expected);

/// Both sides' positions, each mode at its own shift.
std::vector<Match> matchesAt(const Pairing& pair, double until,
                             const std::function<double(protocol::Mode)>& shiftOf);

} // namespace seedscope

#pragma once

#include "netdebug/trace/chunk.h"

// Values as the JSON of the protocol.
namespace seedscope::capture {

/// The shortest text that reads back as the same double.
void appendNumber(std::string& json, double value);

/// The same, but never in the form of a whole number.
void appendFraction(std::string& json, double value);

void appendPoint(std::string& json, const Vec3& point, bool deep);

/// The members that give an entity these traits, but for defaults and for what `sent` sets.
std::string membersOf(const Traits& traits, const protocol::TraitChanges* sent);

/// The line of a mark or a world that `abridge` gave.
std::string abridgedLine(const protocol::Timed& brief);

} // namespace seedscope::capture

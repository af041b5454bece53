#pragma once

#include "genlib/generators/rooms/room_template.h"

// A template as a server sends it: four bytes a room, and nothing else. Each is a little-endian
// word that holds, from the lowest bit up:
//
//   16 bits  the slots that have a door
//   10 bits  the sprite, by its place in name order and then by orientation
//    4 bits  the slot through which the room is first entered
//    2 bits  of the room set's digest, so that a client with other rooms notices
//
// Rooms stand in walking order, so each one's position follows from the door that leads to it.
namespace seedscope {

inline constexpr int mostSpritesInMessage = 1024;

/// `layout` must be in walking order.
std::vector<std::uint8_t> packMessage(const RoomTemplate& layout);

Result<RoomTemplate> unpackMessage(const RoomKit& kit, std::span<const std::uint8_t> message);

} // namespace seedscope

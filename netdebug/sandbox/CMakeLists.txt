pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)

add_library(sandbox STATIC
    client.cpp
    clock_offset.cpp
    game/level.cpp
    game/movement.cpp
    game/pilot.cpp
    game/route.cpp
    game/space.cpp
    link/conditioner.cpp
    link/enet_link.cpp
    link/memory_link.cpp
    link/meters.cpp
    messages.cpp
    prediction.cpp
    report.cpp
    server.cpp
    snapshot_buffer.cpp
)
add_library(seedscope::sandbox ALIAS sandbox)
target_link_libraries(sandbox PUBLIC seedscope::genlib PRIVATE seedscope::probe PkgConfig::enet)

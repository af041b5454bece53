# Needs no display, so the command line draws a game's world with it too.
add_library(world_render STATIC
    differences.cpp
    error_map.cpp
    hit.cpp
    ink.cpp
    level.cpp
    peer_look.cpp
    projection.cpp
    saved_view.cpp
    scene.cpp
    scene_at.cpp
    scene_facts.cpp
    scene_legend.cpp
    scene_painter.cpp
    snapshot.cpp
    world_picture.cpp
)
set_target_properties(world_render PROPERTIES AUTOMOC OFF)
target_link_libraries(world_render PUBLIC render seedscope::incident)
target_precompile_headers(world_render PRIVATE <QPainter> <fmt/core.h> <tl/expected.hpp>)

add_library(widgets_world STATIC world_view.cpp)
target_link_libraries(widgets_world PUBLIC widgets world_render)

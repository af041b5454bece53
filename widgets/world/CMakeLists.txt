add_library(widgets_world STATIC
    differences.cpp
    error_map.cpp
    hit.cpp
    ink.cpp
    level.cpp
    peer_look.cpp
    projection.cpp
    scene.cpp
    scene_at.cpp
    scene_facts.cpp
    scene_legend.cpp
    scene_painter.cpp
    world_view.cpp
)
target_link_libraries(widgets_world PUBLIC widgets seedscope::diagnosis)
target_precompile_headers(widgets_world PRIVATE <QPainter> <QWidget> <fmt/core.h> <tl/expected.hpp>)

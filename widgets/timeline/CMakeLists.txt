add_library(widgets_timeline STATIC
    lane_index.cpp
    lane_painter.cpp
    lane_tips.cpp
    mark_card.cpp
    placed_peer.cpp
    ruler.cpp
    time_range.cpp
    timeline.cpp
)
target_link_libraries(widgets_timeline PUBLIC widgets_world)
target_precompile_headers(widgets_timeline PRIVATE
    <QPainter> <QWidget> <deque> <fmt/core.h> <tl/expected.hpp>)

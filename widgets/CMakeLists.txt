# Needs no display, so the command line draws with it too.
add_library(render STATIC
    render/art_map.cpp
    render/art_picture.cpp
    render/before_after.cpp
    render/export.cpp
    render/glyphs.cpp
    render/inspect.cpp
    render/legend.cpp
    render/picture.cpp
    render/pin.cpp
    render/raster_picture.cpp
    render/vector_layers.cpp
    theme/colours.cpp
)
target_link_libraries(render PUBLIC seedscope::genlib Qt6::Gui PRIVATE Qt6::Svg)
target_precompile_headers(render PRIVATE <QPainter> <QPainterPath> <fmt/core.h> <tl/expected.hpp>)

set(CMAKE_AUTOMOC ON)

add_library(widgets STATIC
    canvas/canvas.cpp
    canvas/fact_card.cpp
    chrome/banner.cpp
    chrome/controls.cpp
    chrome/layer_list.cpp
    chrome/section.cpp
    chrome/segments.cpp
    chrome/slider.cpp
    chrome/thumbnail.cpp
    params/asset_row.cpp
    params/choice_row.cpp
    params/number_row.cpp
    params/param_panel.cpp
    params/param_row.cpp
    params/rate_row.cpp
    params/text_row.cpp
    theme/icons.cpp
    theme/theme.cpp
)
target_link_libraries(widgets PUBLIC render Qt6::Widgets PRIVATE Qt6::Svg)
target_precompile_headers(widgets PRIVATE
    <QAction> <QApplication> <QBoxLayout> <QLabel> <QMouseEvent> <QPainter> <QPushButton>
    <QToolButton> <filesystem> <fmt/core.h> <tl/expected.hpp>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB looks CONFIGURE_DEPENDS ${resources}/icons/* ${resources}/themes/*)
qt_add_resources(widgets looks PREFIX / BASE ${resources} FILES ${looks})

add_subdirectory(report)
add_subdirectory(inspect)
add_subdirectory(world)
add_subdirectory(timeline)
add_subdirectory(hud)
add_subdirectory(plots)
add_subdirectory(sheet)
add_subdirectory(sprite)

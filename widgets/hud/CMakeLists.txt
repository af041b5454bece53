add_library(widgets_hud STATIC hud.cpp)
target_link_libraries(widgets_hud PUBLIC widgets_timeline)

target_sources(widgets PRIVATE ink_bar.cpp sprite.cpp sprite_view.cpp)

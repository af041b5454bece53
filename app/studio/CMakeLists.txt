set(CMAKE_AUTOMOC ON)

# All but `main`, so that tests can drive the real window.
add_library(studio STATIC
    design/asset_watcher.cpp
    design/capture_card.cpp
    design/design_captures.cpp
    design/design_menus.cpp
    design/design_results.cpp
    design/design_workspace.cpp
    design/document.cpp
    design/edits.cpp
    design/gallery.cpp
    design/latest_job.cpp
    design/metrics_view.cpp
    design/place_pin.cpp
    design/preview.cpp
    design/recipe_draft.cpp
    design/recipe_files.cpp
    design/result_view.cpp
    design/seed_bar.cpp
    design/seed_strip.cpp
    design/step_bar.cpp
    design/stored_result.cpp
    design/text_view.cpp
    design/thumbnailer.cpp
    main_window.cpp
    recent.cpp
    workspace.cpp
)
target_link_libraries(studio PUBLIC widgets seedscope::capture PRIVATE report seedscope::incident seedscope::replay)
target_precompile_headers(studio PRIVATE
    <QAction> <QApplication> <QBoxLayout> <QLabel> <QMenu> <QPainter> <QTimer> <QToolButton>
    <filesystem> <fmt/core.h> <tl/expected.hpp>)

add_subdirectory(capture)
add_subdirectory(debug)
add_subdirectory(explore)
add_subdirectory(rooms)
add_subdirectory(tuning)

add_executable(seedscope-studio main.cpp)
target_link_libraries(seedscope-studio PRIVATE studio studio_debug studio_explore)
add_dependencies(programs seedscope-studio)

add_library(studio_debug STATIC
    address_dialog.cpp
    debug_workspace.cpp
    demo.cpp
    entity_pane.cpp
    layer_panel.cpp
    peer_cards.cpp
    peer_list.cpp
    session.cpp
    welcome.cpp
    world_pane.cpp
)
target_link_libraries(studio_debug PUBLIC studio widgets_hud widgets_inspect widgets_plots seedscope::link)
target_precompile_headers(studio_debug PRIVATE
    <QAction> <QBoxLayout> <QLabel> <QProcess> <QPushButton> <QTimer> <QToolButton> <future>
    <fmt/core.h> <tl/expected.hpp>)

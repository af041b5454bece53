add_library(studio_debug STATIC
    address_dialog.cpp
    archive.cpp
    debug_captures.cpp
    debug_evidence.cpp
    debug_menus.cpp
    debug_workspace.cpp
    demo.cpp
    entity_pane.cpp
    finding_card.cpp
    findings_panel.cpp
    form.cpp
    incident_card.cpp
    layer_panel.cpp
    peer_cards.cpp
    peer_list.cpp
    recalled_findings.cpp
    recording_button.cpp
    run_recorder.cpp
    session.cpp
    side_tabs.cpp
    stage_picker.cpp
    time_pane.cpp
    transport.cpp
    transport_bar.cpp
    welcome.cpp
    world_pane.cpp
)
target_link_libraries(studio_debug PUBLIC
    studio widgets_hud widgets_inspect widgets_plots seedscope::capture seedscope::link)
target_precompile_headers(studio_debug PRIVATE
    <QAction> <QBoxLayout> <QLabel> <QProcess> <QPushButton> <QTimer> <QToolButton> <future>
    <fmt/core.h> <tl/expected.hpp>)

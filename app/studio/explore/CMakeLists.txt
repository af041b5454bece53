add_library(studio_explore STATIC
    bin_card.cpp
    explore_menus.cpp
    explore_sharing.cpp
    explore_workspace.cpp
    plot_pane.cpp
    search_bar.cpp
    seed_pictures.cpp
    sheet_pane.cpp
    survey_bar.cpp
    survey_notes.cpp
    surveyor.cpp
)
target_link_libraries(studio_explore PUBLIC studio studio_tuning)
target_precompile_headers(studio_explore PRIVATE
    <QAction> <QApplication> <QBoxLayout> <QComboBox> <QLabel> <QLineEdit> <QMenu> <QPainter>
    <QThreadPool> <QTimer> <QToolButton> <filesystem> <fmt/core.h> <tl/expected.hpp>)

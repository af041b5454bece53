add_library(studio_tuning STATIC
    goal_card.cpp
    goals_panel.cpp
    influence_list.cpp
    study_pane.cpp
    tune_dialog.cpp
)
target_link_libraries(studio_tuning PUBLIC studio widgets_plots)
target_precompile_headers(studio_tuning PRIVATE
    <QBoxLayout> <QDialog> <QLabel> <QLineEdit> <QListWidget> <QPushButton> <QThreadPool>
    <filesystem> <fmt/core.h> <tl/expected.hpp>)

add_library(widgets_inspect STATIC
    entity_model.cpp
    entity_table.cpp
    field_table.cpp
    fields.cpp
    hit_pane.cpp
    hit_review.cpp
    inspector.cpp
    table.cpp
)
target_link_libraries(widgets_inspect PUBLIC widgets_world)
target_precompile_headers(widgets_inspect PRIVATE
    <QBoxLayout> <QHeaderView> <QLabel> <QPainter> <QTableView> <fmt/core.h> <tl/expected.hpp>)

find_package(QCustomPlotQt6 REQUIRED)

# QCustomPlot is GPL, so nothing but this target and the studio may link it.
add_library(widgets_plots STATIC
    link_plots.cpp
    response_plot.cpp
    time_plot.cpp
)
target_link_libraries(widgets_plots PUBLIC widgets_timeline PRIVATE QCustomPlotQt6::QCustomPlotQt6)

# These paint for themselves.
target_sources(widgets PRIVATE bin_plot.cpp heat_map_plot.cpp histogram_plot.cpp metric_text.cpp)

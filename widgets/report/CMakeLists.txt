# Needs no display, so the command line reports with it too.
add_library(report STATIC export_contents.cpp items.cpp pictures.cpp summary.cpp texts.cpp)
target_link_libraries(report PUBLIC render seedscope::capture)
set_target_properties(report PROPERTIES AUTOMOC OFF)

add_library(probe INTERFACE)
add_library(seedscope::probe ALIAS probe)
target_include_directories(probe INTERFACE ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(probe INTERFACE Threads::Threads)

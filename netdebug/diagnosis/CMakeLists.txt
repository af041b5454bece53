add_library(netdebug_diagnosis STATIC
    alignment.cpp
    client_view.cpp
    finding.cpp
    monitor.cpp
    shift_fit.cpp
)
add_library(seedscope::diagnosis ALIAS netdebug_diagnosis)
target_link_libraries(netdebug_diagnosis PUBLIC seedscope::trace)

add_library(netdebug_capture STATIC
    open_trace.cpp
)
add_library(seedscope::capture ALIAS netdebug_capture)
target_link_libraries(netdebug_capture PUBLIC seedscope::trace)

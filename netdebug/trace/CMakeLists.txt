add_library(netdebug_trace STATIC
    frame_store.cpp
    trace.cpp
    track.cpp
)
add_library(seedscope::trace ALIAS netdebug_trace)
target_link_libraries(netdebug_trace PUBLIC seedscope::protocol)

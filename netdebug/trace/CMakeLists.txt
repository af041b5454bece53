add_library(netdebug_trace STATIC
    chunk.cpp
    event_store.cpp
    frame_store.cpp
    intake.cpp
    pager.cpp
    peer.cpp
    trace.cpp
    track.cpp
)
add_library(seedscope::trace ALIAS netdebug_trace)
target_link_libraries(netdebug_trace PUBLIC seedscope::protocol)

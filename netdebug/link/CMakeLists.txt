add_library(netdebug_link STATIC
    connection.cpp
    peer_address.cpp
    peer_hub.cpp
)
add_library(seedscope::link ALIAS netdebug_link)
target_link_libraries(netdebug_link PUBLIC seedscope::trace Qt6::Network)

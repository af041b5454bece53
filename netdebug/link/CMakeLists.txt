add_library(netdebug_link STATIC
    access.cpp
    connection.cpp
    gate.cpp
    peer_address.cpp
    peer_hub.cpp
    tcp_connection.cpp
    web_connection.cpp
)
add_library(seedscope::link ALIAS netdebug_link)
target_link_libraries(netdebug_link PUBLIC seedscope::trace Qt6::Network PRIVATE Qt6::WebSockets)

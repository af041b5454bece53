find_package(simdjson REQUIRED)

add_library(netdebug_protocol STATIC
    parser.cpp
    stream_reader.cpp
)
add_library(seedscope::protocol ALIAS netdebug_protocol)
target_link_libraries(netdebug_protocol PUBLIC seedscope::genlib PRIVATE simdjson::simdjson)

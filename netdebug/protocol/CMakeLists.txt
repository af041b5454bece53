find_package(simdjson REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

add_library(netdebug_protocol STATIC
    entity_sorter.cpp
    frame_scanner.cpp
    messages.cpp
    parser.cpp
    stream_reader.cpp
)
add_library(seedscope::protocol ALIAS netdebug_protocol)
target_link_libraries(netdebug_protocol PUBLIC seedscope::genlib PRIVATE simdjson::simdjson PkgConfig::xxhash)

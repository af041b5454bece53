find_package(SQLite3 REQUIRED)
pkg_check_modules(capture_libraries REQUIRED IMPORTED_TARGET libxxhash libzstd)

add_library(netdebug_capture STATIC
    capture_file.cpp
    codec/compression.cpp
    codec/number_column.cpp
    codec/packer.cpp
    codec/passage_codec.cpp
    codec/row_codec.cpp
    codec/text_column.cpp
    database.cpp
    export.cpp
    file_shelf.cpp
    open_trace.cpp
    passage_builder.cpp
    recorder.cpp
    recording.cpp
    replay.cpp
    spelling.cpp
    writer.cpp
)
add_library(seedscope::capture ALIAS netdebug_capture)
target_link_libraries(netdebug_capture
    PUBLIC seedscope::trace PRIVATE PkgConfig::capture_libraries SQLite::SQLite3 Threads::Threads)
add_subdirectory(contents)

find_package(ZLIB REQUIRED)
pkg_check_modules(tiled_libraries REQUIRED IMPORTED_TARGET GLOBAL pugixml libzstd)

target_sources(genlib PRIVATE
    element.cpp
    image.cpp
    json_syntax.cpp
    map.cpp
    placing.cpp
    reader.cpp
    reader_files.cpp
    sprites.cpp
    tile_data.cpp
    writer.cpp
    xml_syntax.cpp
)
target_link_libraries(genlib PRIVATE PkgConfig::tiled_libraries ZLIB::ZLIB)

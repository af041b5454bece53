find_package(ZLIB REQUIRED)
pkg_check_modules(tiled_libraries REQUIRED IMPORTED_TARGET GLOBAL pugixml libzstd)

target_sources(genlib PRIVATE
    ../../generators/dungeon/room_art.cpp
    ../../generators/dungeon/tiled_marks.cpp
    ../../generators/dungeon/tiled_room.cpp
    ../output.cpp
    element.cpp
    image.cpp
    json_syntax.cpp
    map.cpp
    node_objects.cpp
    placing.cpp
    reader.cpp
    reader_files.cpp
    result_maps.cpp
    sprites.cpp
    tile_data.cpp
    writer.cpp
    xml_syntax.cpp
)
target_link_libraries(genlib PRIVATE PkgConfig::tiled_libraries ZLIB::ZLIB)

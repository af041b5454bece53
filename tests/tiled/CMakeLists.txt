add_test_program(tiled
    TESTS export_test.cpp outside_maps_test.cpp reader_test.cpp tiled_room_test.cpp
    SOURCES maps.cpp
    LIBRARIES render)
add_dependencies(tiled_tests seedscope)

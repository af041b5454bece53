add_test_program(tiled
    TESTS outside_maps_test.cpp reader_test.cpp
    SOURCES maps.cpp
    LIBRARIES render)

add_test_program(editor
    TESTS editor_test.cpp first_area_test.cpp strokes_test.cpp
    SOURCES ../tiled/maps.cpp
    LIBRARIES studio)

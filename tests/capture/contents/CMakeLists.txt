add_test_program(contents
    TESTS capture_command_test.cpp hostile_test.cpp privacy_test.cpp report_test.cpp seed_test.cpp
    SOURCES captures.cpp ../../tiled/maps.cpp
    LIBRARIES report)
add_dependencies(contents_tests seedscope)

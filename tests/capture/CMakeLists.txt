find_package(nlohmann_json REQUIRED)

add_test_program(capture
    TESTS damage_test.cpp record_command_test.cpp recorder_test.cpp round_trip_test.cpp
    SOURCES comparing.cpp random_stream.cpp
    LIBRARIES netdebug_test_support seedscope::capture nlohmann_json::nlohmann_json)
add_dependencies(capture_tests seedscope)
add_subdirectory(contents)

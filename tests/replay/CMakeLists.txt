add_test_program(replay
    TESTS difference_test.cpp replay_command_test.cpp shrink_command_test.cpp shrink_test.cpp
    SOURCES ../tiled/maps.cpp
    LIBRARIES netdebug_test_support render seedscope::replay)
add_dependencies(replay_tests seedscope)

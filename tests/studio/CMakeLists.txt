add_test_program(studio
    TESTS browser_test.cpp capture_test.cpp design_test.cpp opening_test.cpp
        run_capture_test.cpp sharing_test.cpp
    LIBRARIES netdebug_test_support studio_debug studio_explore)
add_dependencies(studio_tests programs)

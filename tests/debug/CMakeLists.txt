add_test_program(debug
    TESTS capture_test.cpp demo_test.cpp files_test.cpp findings_test.cpp level_test.cpp recording_test.cpp
        time_test.cpp timeline_test.cpp workspace_test.cpp
    LIBRARIES netdebug_test_support studio_debug)
add_dependencies(debug_tests seedscope-sandbox seedscope-studio)

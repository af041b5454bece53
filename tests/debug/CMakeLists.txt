add_test_program(debug
    TESTS demo_test.cpp level_test.cpp workspace_test.cpp
    LIBRARIES netdebug_test_support studio_debug)
add_dependencies(debug_tests seedscope-sandbox seedscope-studio)

add_test_program(explore TESTS explore_test.cpp survey_test.cpp LIBRARIES studio_explore)
add_dependencies(explore_tests seedscope)

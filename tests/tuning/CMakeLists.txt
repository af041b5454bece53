add_test_program(tuning TESTS tuning_test.cpp LIBRARIES studio_explore)
add_dependencies(tuning_tests seedscope)

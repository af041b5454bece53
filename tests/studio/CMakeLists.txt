add_test_program(studio TESTS design_test.cpp sharing_test.cpp LIBRARIES studio)
add_dependencies(studio_tests programs)

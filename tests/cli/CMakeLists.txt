add_test_program(cli TESTS cli_test.cpp sweep_command_test.cpp tune_command_test.cpp LIBRARIES Qt6::Gui Qt6::Svg)
add_dependencies(cli_tests seedscope)

add_test_program(probes
    TESTS conformance_test.cpp examples_test.cpp
    SOURCES game.cpp recorder.cpp stream.cpp
    LIBRARIES Qt6::Network Qt6::WebSockets)

# The test compiles the Java and C# games itself, so that building needs no compiler but g++.
add_executable(probe_game games/game.cpp)
add_library(probe_manual_example OBJECT examples/example.cpp)
target_link_libraries(probe_game PRIVATE seedscope::probe)
target_link_libraries(probe_manual_example PRIVATE seedscope::probe)
target_compile_options(probe_game PRIVATE -O0)
target_compile_options(probe_manual_example PRIVATE -O0)
set_target_properties(probe_game probe_manual_example PROPERTIES AUTOMOC OFF)
set_target_properties(probe_manual_example PROPERTIES CXX_STANDARD 17)

add_dependencies(probes_tests probe_game probe_manual_example seedscope)
target_compile_definitions(probes_tests PRIVATE PROBE_GAME="$<TARGET_FILE:probe_game>")

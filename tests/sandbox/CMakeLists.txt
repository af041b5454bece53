add_test_program(sandbox
    TESTS game_test.cpp link_test.cpp netcode_test.cpp probe_link_test.cpp probe_test.cpp
        program_test.cpp
    LIBRARIES seedscope::sandbox seedscope::probe netdebug_test_support)
add_dependencies(sandbox_tests seedscope-sandbox)

# Games are built with other settings than ours, so the probe's example is too.
add_executable(probe_example probe_example.cpp)
target_link_libraries(probe_example PRIVATE seedscope::probe)
target_compile_options(probe_example PRIVATE
    -O1 -ffast-math -fno-exceptions -fno-rtti -Wconversion -Wpedantic)
set_target_properties(probe_example PROPERTIES CXX_STANDARD 17 AUTOMOC OFF)
add_dependencies(sandbox_tests probe_example)
target_compile_definitions(sandbox_tests PRIVATE PROBE_EXAMPLE="$<TARGET_FILE:probe_example>")

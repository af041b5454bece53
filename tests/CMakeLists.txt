find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

set(CMAKE_AUTOMOC ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(test_support INTERFACE)
target_link_libraries(test_support INTERFACE seedscope::genlib Qt6::Test rapidcheck)
target_compile_definitions(test_support INTERFACE
    SEEDSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SEEDSCOPE_BIN_DIR="${PROJECT_BINARY_DIR}/bin")

# One program for a folder of tests, since linking is slow, and one CTest entry for each file.
# A file `name_test.cpp` ends with `SEEDSCOPE_TEST(name_test, NameTest)`.
function(add_test_program program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "TESTS;SOURCES;LIBRARIES")
    create_test_sourcelist(sources ${program}_main.cpp ${arg_TESTS})
    set_source_files_properties(${program}_main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    add_executable(${program}_tests ${sources} ${arg_SOURCES})
    target_link_libraries(${program}_tests PRIVATE test_support ${arg_LIBRARIES})
    target_precompile_headers(${program}_tests PRIVATE <QtTest> <fmt/core.h> <tl/expected.hpp>)
    # Tests do little work of their own, and optimising them would double the build's time.
    target_compile_options(${program}_tests PRIVATE -O0)
    foreach(file IN LISTS arg_TESTS)
        cmake_path(GET file STEM name)
        add_test(NAME ${program}/${name} COMMAND ${program}_tests ${name})
        set_tests_properties(${program}/${name} PROPERTIES
            ENVIRONMENT "QT_QPA_PLATFORM=offscreen;RC_PARAMS=seed=1")
    endforeach()
endfunction()

add_subdirectory(bench)
add_subdirectory(capture)
add_subdirectory(cli)
add_subdirectory(debug)
add_subdirectory(diagnosis)
add_subdirectory(editor)
add_subdirectory(explore)
add_subdirectory(family)
add_subdirectory(genlib)
add_subdirectory(incident)
add_subdirectory(inspect)
add_subdirectory(netdebug)
add_subdirectory(probes)
add_subdirectory(replay)
add_subdirectory(sandbox)
add_subdirectory(studio)
add_subdirectory(tiled)
add_subdirectory(tuning)

add_library(diagnosis_scoring STATIC scoring.cpp)
target_link_libraries(diagnosis_scoring PUBLIC seedscope::diagnosis seedscope::family)

add_executable(confusion-table confusion.cpp)
target_link_libraries(confusion-table PRIVATE diagnosis_scoring)
set_target_properties(diagnosis_scoring confusion-table PROPERTIES AUTOMOC OFF)

add_test_program(diagnosis
    TESTS detectors_test.cpp diagnose_command_test.cpp monitor_test.cpp
    LIBRARIES diagnosis_scoring netdebug_test_support)
add_dependencies(diagnosis_tests seedscope)

find_package(nlohmann_json REQUIRED)

add_test_program(incident
    TESTS clip_test.cpp lookout_test.cpp redaction_test.cpp unattended_test.cpp
    SOURCES ../capture/comparing.cpp ../capture/random_stream.cpp
    LIBRARIES netdebug_test_support seedscope::incident Qt6::Gui nlohmann_json::nlohmann_json)
add_dependencies(incident_tests seedscope)

find_package(hwy REQUIRED)

add_test_program(genlib
    TESTS
        expression_test.cpp
        generators_test.cpp
        island_test.cpp
        jigsaw_test.cpp
        metrics_test.cpp
        noise_test.cpp
        recipe_test.cpp
        room_set_test.cpp
        rooms_test.cpp
        spawning_test.cpp
        streams_test.cpp
        sweep_test.cpp
        tune_test.cpp
    LIBRARIES Qt6::Gui hwy::hwy ${LIBNOISE})

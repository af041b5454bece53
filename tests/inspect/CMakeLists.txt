add_test_program(inspect
    TESTS canvas_test.cpp entity_test.cpp hit_test.cpp scene_test.cpp
    LIBRARIES netdebug_test_support studio_debug)

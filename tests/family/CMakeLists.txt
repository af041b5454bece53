add_library(game_family STATIC
    actors.cpp
    family.cpp
    force_faults.cpp
    genre_motions.cpp
    held_out_entity_faults.cpp
    held_out_peer_faults.cpp
    held_out_styles.cpp
    lag_faults.cpp
    links.cpp
    look_faults.cpp
    motions.cpp
    peer_faults.cpp
    place_faults.cpp
    plot.cpp
    presence_faults.cpp
    probe_writer.cpp
    quirks.cpp
    scene.cpp
    speed_faults.cpp
    staging.cpp
    stall_faults.cpp
    stopping_faults.cpp
    streams.cpp
    techniques.cpp
    view.cpp
)
add_library(seedscope::family ALIAS game_family)
target_link_libraries(game_family PUBLIC seedscope::genlib)
# Tests make hundreds of games, in any kind of build.
target_compile_options(game_family PRIVATE -O2)

add_executable(family-games main.cpp)
target_link_libraries(family-games PRIVATE seedscope::family)
set_target_properties(game_family family-games PROPERTIES AUTOMOC OFF)

add_test_program(family TESTS family_test.cpp LIBRARIES seedscope::family seedscope::protocol)

find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tl-expected REQUIRED)
find_library(LIBNOISE noise REQUIRED)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

include(bundle.cmake)
bundle_resources(bundled_files.cpp bases/*/* rooms/*/*)

add_library(genlib STATIC
    ${CMAKE_CURRENT_BINARY_DIR}/bundled_files.cpp
    core/artifact.cpp
    core/assets.cpp
    core/curves.cpp
    core/digest.cpp
    core/files.cpp
    core/param.cpp
    core/plan.cpp
    core/random.cpp
    core/recipe.cpp
    core/text.cpp
    explore/aim.cpp
    explore/difference.cpp
    explore/difference_layers.cpp
    explore/expression.cpp
    explore/expression_parser.cpp
    explore/goal.cpp
    explore/histogram.cpp
    explore/knob.cpp
    explore/shrink.cpp
    explore/study.cpp
    explore/survey.cpp
    explore/survey_reading.cpp
    explore/sweep.cpp
    explore/trial.cpp
    explore/tune.cpp
    formats/artifact_json.cpp
    formats/held_assets.cpp
    formats/json.cpp
    formats/link.cpp
    formats/png.cpp
    formats/privacy.cpp
    formats/recipe_json.cpp
    formats/sections.cpp
    formats/source.cpp
    formats/sweep_csv.cpp
    generators/digger/carving.cpp
    generators/digger/digger.cpp
    generators/digger/excavation.cpp
    generators/dungeon/building.cpp
    generators/dungeon/floor_plan.cpp
    generators/dungeon/furnishing.cpp
    generators/dungeon/palette.cpp
    generators/dungeon/props.cpp
    generators/dungeon/reachability.cpp
    generators/dungeon/room_files.cpp
    generators/dungeon/room_rules.cpp
    generators/dungeon/room_set.cpp
    generators/dungeon/room_sprite.cpp
    generators/dungeon/spawning.cpp
    generators/dungeon/tiles.cpp
    generators/island/island.cpp
    generators/island/mask.cpp
    generators/island/terrain.cpp
    generators/jigsaw/assembly.cpp
    generators/jigsaw/base_layout.cpp
    generators/jigsaw/catalogue.cpp
    generators/jigsaw/footprint.cpp
    generators/jigsaw/free_growth.cpp
    generators/jigsaw/impossibility.cpp
    generators/jigsaw/jigsaw.cpp
    generators/jigsaw/locks.cpp
    generators/jigsaw/loops.cpp
    generators/jigsaw/main_path.cpp
    generators/jigsaw/ring.cpp
    generators/jigsaw/room_check.cpp
    generators/jigsaw/solver.cpp
    generators/registry.cpp
    generators/rooms/box_drawing.cpp
    generators/rooms/growth.cpp
    generators/rooms/message.cpp
    generators/rooms/room_kit.cpp
    generators/rooms/room_template.cpp
    generators/rooms/rooms.cpp
    generators/rooms/stitching.cpp
    generators/streams/spacing.cpp
    generators/streams/stream.cpp
    generators/streams/streams.cpp
    navigation/room_graph.cpp
    navigation/run_edges.cpp
    navigation/tile_runs.cpp
    navigation/walking.cpp
    noise/fractal_noise.cpp
    noise/gradients.cpp
)
# These let the compiler vectorise plain loops. None of them changes a value.
set_source_files_properties(generators/island/terrain.cpp PROPERTIES
    COMPILE_OPTIONS "-fopenmp-simd;-fno-trapping-math;$<$<CONFIG:Release>:-O3>")
add_library(seedscope::genlib ALIAS genlib)
target_include_directories(genlib PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(genlib
    PUBLIC fmt::fmt tl::expected Threads::Threads
    PRIVATE hwy::hwy ${LIBNOISE} nlohmann_json::nlohmann_json PkgConfig::spng PkgConfig::xxhash)

add_subdirectory(formats/tiled)

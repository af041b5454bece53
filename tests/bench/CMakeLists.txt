find_package(benchmark REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

add_executable(seedscope-bench
    ../tiled/maps.cpp
    art_bench.cpp
    canvas_bench.cpp
    capture_bench.cpp
    contents_bench.cpp
    clip_bench.cpp
    crowds.cpp
    debug_bench.cpp
    diagnosis_bench.cpp
    dungeon_bench.cpp
    explore_bench.cpp
    generator_bench.cpp
    ingest_bench.cpp
    live_bench.cpp
    main.cpp
    probe_bench.cpp
    replay_bench.cpp
    studio_bench.cpp
    tune_bench.cpp
    sweep_bench.cpp
)
target_link_libraries(seedscope-bench PRIVATE
    test_support studio seedscope::diagnosis seedscope::probe
    seedscope::capture PkgConfig::zstd
    benchmark::benchmark nlohmann_json::nlohmann_json simdjson::simdjson ${LIBNOISE})
target_link_libraries(seedscope-bench PRIVATE netdebug_test_support studio_debug studio_explore)
add_dependencies(seedscope-bench programs)

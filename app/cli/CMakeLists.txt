find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(seedscope
    capture.cpp
    check.cpp
    clip.cpp
    describe.cpp
    diagnose.cpp
    diagnosis_output.cpp
    generate.cpp
    interruption.cpp
    main.cpp
    options.cpp
    progress.cpp
    record.cpp
    replay.cpp
    shrink.cpp
    source_options.cpp
    sweep.cpp
    sweep_tally.cpp
    tune.cpp
    unattended.cpp
)
target_link_libraries(seedscope PRIVATE
    render report world_render
    seedscope::capture seedscope::diagnosis seedscope::link seedscope::replay
    CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(seedscope PRIVATE SEEDSCOPE_VERSION="${PROJECT_VERSION}")
add_dependencies(programs seedscope)

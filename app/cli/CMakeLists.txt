find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(seedscope check.cpp describe.cpp generate.cpp main.cpp source_options.cpp sweep.cpp)
target_link_libraries(seedscope PRIVATE render CLI11::CLI11 nlohmann_json::nlohmann_json)
target_sources(seedscope PRIVATE record.cpp)
target_link_libraries(seedscope PRIVATE seedscope::capture seedscope::link)
target_compile_definitions(seedscope PRIVATE SEEDSCOPE_VERSION="${PROJECT_VERSION}")
add_dependencies(programs seedscope)

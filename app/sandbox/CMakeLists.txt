find_package(CLI11 REQUIRED)

add_executable(seedscope-sandbox
    commands.cpp
    lifetime.cpp
    main.cpp
)
target_link_libraries(seedscope-sandbox
    PRIVATE seedscope::sandbox seedscope::probe seedscope::link CLI11::CLI11)
add_dependencies(programs seedscope-sandbox)

add_custom_target(programs)
add_subdirectory(cli)
add_subdirectory(sandbox)
add_subdirectory(studio)

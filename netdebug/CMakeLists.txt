add_subdirectory(protocol)
add_subdirectory(trace)
add_subdirectory(diagnosis)
add_subdirectory(link)

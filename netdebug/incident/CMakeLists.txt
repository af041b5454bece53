find_package(nlohmann_json REQUIRED)

add_library(netdebug_incident STATIC
    addresses.cpp
    clipper.cpp
    excerpt.cpp
    hindsight.cpp
    lookout.cpp
    redactor.cpp
    redactor_json.cpp
    surroundings.cpp
)
add_library(seedscope::incident ALIAS netdebug_incident)
target_link_libraries(netdebug_incident
    PUBLIC seedscope::capture seedscope::diagnosis PRIVATE nlohmann_json::nlohmann_json)

find_package(nlohmann_json REQUIRED)
pkg_check_modules(replay_libraries REQUIRED IMPORTED_TARGET pugixml)

add_library(netdebug_replay STATIC folder.cpp json.cpp junit.cpp replay.cpp words.cpp)
add_library(seedscope::replay ALIAS netdebug_replay)
target_link_libraries(netdebug_replay
    PUBLIC seedscope::capture
    PRIVATE seedscope::diagnosis nlohmann_json::nlohmann_json PkgConfig::replay_libraries)

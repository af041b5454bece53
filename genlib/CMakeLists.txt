find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

add_library(genlib STATIC
    core/random.cpp
    core/text.cpp
)
add_library(seedscope::genlib ALIAS genlib)
target_include_directories(genlib PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(genlib
    PUBLIC fmt::fmt tl::expected Threads::Threads
    PRIVATE PkgConfig::xxhash)

cmake_minimum_required(VERSION 3.25)
project(Seedscope VERSION 0.3.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A fused multiply-add rounds once instead of twice, so a seed's result would depend on the CPU.
add_compile_options(-ffp-contract=off)
# Designated initialisers leave defaulted members out on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()
find_program(LLD ld.lld)
if(LLD)
    add_link_options(-fuse-ld=lld)
endif()
add_link_options(LINKER:--as-needed)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Network PrintSupport Svg WebSockets Widgets)

# Each folder may link only those above it.
add_subdirectory(genlib)
add_subdirectory(netdebug)
add_subdirectory(widgets)
add_subdirectory(app)

option(BUILD_TESTING "Build the tests and benchmarks" ON)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()

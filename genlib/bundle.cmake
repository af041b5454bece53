# Compiles files of resources/ into genlib, so that a game that links it has nothing to ship.
function(bundle_resources output)
    set(root ${PROJECT_SOURCE_DIR}/resources)
    list(TRANSFORM ARGN PREPEND ${root}/ OUTPUT_VARIABLE patterns)
    file(GLOB files CONFIGURE_DEPENDS RELATIVE ${root} ${patterns})
    set(entries "")
    foreach(file IN LISTS files)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/${file})
        file(READ ${root}/${file} hex HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes ${hex})
        string(REPLACE "/" "\", \"" names ${file})
        string(APPEND entries "    {\"${names}\", \"${bytes}\"sv},\n")
    endforeach()
    file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "genlib/core/bundled_files.h"
using namespace std::literals;
static constexpr seedscope::BundledFile files[] = {
@entries@};
std::span<const seedscope::BundledFile> seedscope::bundledFiles() { return files; }
]])
endfunction()

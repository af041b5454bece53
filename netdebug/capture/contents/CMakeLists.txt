target_sources(netdebug_capture PRIVATE
    art_codec.cpp
    capture.cpp
    outline_codec.cpp
    parts.cpp
    result_codec.cpp
    seed_source.cpp
    sharing.cpp
)
set_source_files_properties(sharing.cpp TARGET_DIRECTORY netdebug_capture PROPERTIES
    COMPILE_DEFINITIONS SEEDSCOPE_VERSION="${PROJECT_VERSION}")

add_library(netdebug_diagnosis STATIC
    align/aligner.cpp
    align/axes.cpp
    align/lag_track.cpp
    align/sampling.cpp
    align/shift_fit.cpp
    align/transform.cpp
    alignment.cpp
    census.cpp
    client_view.cpp
    detectors/collision.cpp
    detectors/gained_speed.cpp
    detectors/drift.cpp
    detectors/hitbox.cpp
    detectors/impulse.cpp
    detectors/lag.cpp
    detectors/motion.cpp
    detectors/offset.cpp
    detectors/overrun.cpp
    detectors/pace.cpp
    detectors/presence.cpp
    detectors/property.cpp
    detectors/rewind.cpp
    detectors/speed.cpp
    detectors/stall.cpp
    detectors/streaks.cpp
    detectors/transform.cpp
    detectors/world.cpp
    examination.cpp
    finding.cpp
    monitor.cpp
    pairing.cpp
    path.cpp
    report.cpp
    rules.cpp
    servers.cpp
    story.cpp
    suspects.cpp
    verdict.cpp
)
add_library(seedscope::diagnosis ALIAS netdebug_diagnosis)
target_link_libraries(netdebug_diagnosis PUBLIC seedscope::trace)
target_precompile_headers(netdebug_diagnosis PRIVATE
    <algorithm> <deque> <filesystem> <functional> <map> <memory> <unordered_map> <variant>
    <fmt/core.h> <tl/expected.hpp>)

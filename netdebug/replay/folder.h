#pragma once

#include "netdebug/replay/replay.h"

// Many captures at once, and reports on them.
namespace seedscope {

/// The files among `places` and the captures in its folders, each once, in name order. A folder
/// that holds none is an error.
Result<std::vector<std::filesystem::path>> capturesAt(std::span<const std::string> places);

/// For each file a plain name that ends in .png. No two are alike, in any letter case.
std::vector<std::string> pictureNames(std::span<const std::filesystem::path> files);

/// In the order of `files`. Each goes to `look` with its number, on any thread, and then loses its
/// two results, so that ten thousand fit in memory.
std::vector<Replayed> replayAll(std::span<const std::filesystem::path> files, const Plan* against,
                                int threads,
                                const std::function<void(std::size_t, Replayed&)>& look = {});

/// How many have each status that occurs.
std::map<ReplayStatus, int> tallyOf(std::span<const Replayed> all);

/// With `error`, unless that is empty.
std::string toJson(std::span<const Replayed> all, std::string_view error);

/// One test case for each capture, in the subset that both Jenkins and GitLab read.
std::string toJunit(std::span<const Replayed> all);

} // namespace seedscope

#include "netdebug/replay/folder.h"

#include "genlib/core/files.h"
#include "genlib/core/parallel.h"
#include "genlib/core/text.h"

#include <set>

namespace seedscope {

namespace fs = std::filesystem;

Result<std::vector<fs::path>> capturesAt(std::span<const std::string> places) {
    std::vector<fs::path> files;
    for (const std::string& place : places) {
        if (std::error_code ignored; !fs::is_directory(place, ignored)) {
            files.emplace_back(place);
            continue;
        }
        SEEDSCOPE_TRY(inside, capturesIn(place));
        if (inside.empty()) {
            return badInput("{}: there is no .seedcap file in this folder or below it.", place);
        }
        files.insert(files.end(), inside.begin(), inside.end());
    }
    std::ranges::sort(files);
    std::set<fs::path> seen;
    std::erase_if(files, [&](const fs::path& file) {
        return !seen.insert(absolutePath(file.string())).second;
    });
    return files;
}

std::vector<std::string> pictureNames(std::span<const fs::path> files) {
    constexpr std::size_t longest = 100;
    const auto isOdd = [](unsigned char letter) {
        return letter > 'z' || (std::isalnum(letter) == 0 && letter != '-');
    };
    std::map<std::string, int> uses;
    std::vector<std::string> names;
    for (const fs::path& file : files) {
        std::string stem = file.stem().string().substr(0, longest);
        std::ranges::replace_if(stem, isOdd, '_');
        // No stem has a dot, so a numbered name cannot be that of another capture.
        const int use = ++uses[lowered(stem)];
        names.push_back(use == 1 ? stem + ".png" : fmt::format("{}.{}.png", stem, use));
    }
    return names;
}

std::vector<Replayed> replayAll(std::span<const fs::path> files, const Plan* against, int threads,
                                const std::function<void(std::size_t, Replayed&)>& look) {
    std::vector<Replayed> all(files.size());
    parallelFor(threads, static_cast<int>(files.size()), [&](int i) {
        Replayed& replayed = all[i] = replayCapture(files[i], against);
        if (look) {
            look(i, replayed);
        }
        if (replayed.seed) {
            replayed.seed->before.result.reset();
            replayed.seed->after.result.reset();
        }
    });
    return all;
}

std::map<ReplayStatus, int> tallyOf(std::span<const Replayed> all) {
    std::map<ReplayStatus, int> tally;
    for (const Replayed& replayed : all) {
        ++tally[replayed.status];
    }
    return tally;
}

} // namespace seedscope

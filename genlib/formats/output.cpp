#include "genlib/formats/output.h"

#include "genlib/core/files.h"

#include <sys/stat.h>

#include <random>
#include <set>

namespace seedscope {
namespace {

namespace fs = std::filesystem;

/// The same for every link to a file and every spelling of its path.
std::optional<std::pair<dev_t, ino_t>> identityOf(const fs::path& file) {
    struct stat status{};
    return stat(file.c_str(), &status) == 0 ? std::optional(std::pair(status.st_dev, status.st_ino))
                                            : std::nullopt;
}

/// Where the bytes would land, past any symbolic link.
fs::path resolved(const fs::path& file) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(file, error), error);
    return error ? file : real;
}

Result<void> checkTargets(const Plan& plan, const std::vector<fs::path>& targets) {
    for (const auto& [key, asset] : plan.inputs().assets) {
        SEEDSCOPE_TRY(param, plan.recipe().generator->param(key));
        const AssetType& type = *std::get<AssetParam>(param.type).type;
        const auto folder = identityOf(plan.inputs().text(key));
        std::set<decltype(identityOf({}))> sources;
        std::ranges::transform(asset->files, std::inserter(sources, sources.end()), identityOf);
        sources.erase(std::nullopt);
        for (const fs::path& target : targets) {
            if (sources.contains(identityOf(target))) {
                return badInput("{} is one of the files of {}, and an export never replaces those. "
                                "Choose another name or folder.",
                                target.string(), key);
            }
            if (folder && identityOf(target.parent_path()) == folder &&
                type.wants(target.filename().string())) {
                return badInput("{} would be read as a part of {} the next time. Choose another "
                                "folder.",
                                target.string(), key);
            }
        }
    }
    for (const fs::path& target : targets) {
        std::error_code ignored;
        if (fs::exists(target, ignored) && !fs::is_regular_file(target, ignored)) {
            return badInput("cannot write {}: it is not a regular file.", target.string());
        }
    }
    return {};
}

/// Files and folders that are removed again unless all goes well.
struct Drafts {
    std::vector<fs::path> files;
    std::vector<fs::path> folders;

    ~Drafts() {
        std::error_code ignored;
        for (const auto* paths : {&files, &folders}) {
            for (const fs::path& path : *paths) {
                fs::remove(path, ignored); // which leaves a folder that holds anything
            }
        }
    }
};

} // namespace

Result<void> writeOutput(const Plan& plan, const fs::path& folder,
                         std::span<const OutputFile> files) {
    std::vector<fs::path> targets;
    for (const OutputFile& file : files) {
        targets.push_back(resolved(folder / file.path));
    }
    SEEDSCOPE_CHECK(checkTargets(plan, targets));
    if (files.size() == 1) {
        return writeFile(folder / files[0].path, files[0].bytes);
    }

    const std::uint32_t batch = std::random_device()();
    Drafts drafts;
    std::error_code error;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const fs::path parent = targets[i].parent_path();
        if (fs::create_directory(parent, error)) {
            drafts.folders.push_back(parent);
        } else if (error) {
            return badInput("cannot make the folder {}: {}.", parent.string(), error.message());
        }
        drafts.files.push_back(parent / fmt::format(".{:08x}-{}.tmp", batch, i));
        SEEDSCOPE_CHECK(within(files[i].path, writeFile(drafts.files.back(), files[i].bytes)));
    }
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (fs::rename(drafts.files[i], targets[i], error); error) {
            return badInput("cannot write {}: {}.", targets[i].string(), error.message());
        }
    }
    return {};
}

} // namespace seedscope

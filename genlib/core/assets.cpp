#include "genlib/core/assets.h"

#include "genlib/core/bundled_files.h"
#include "genlib/core/files.h"
#include "genlib/core/text.h"

#include <algorithm>

namespace seedscope {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostBytesInFolder = std::size_t{64} << 20U;

std::string stampOf(const fs::path& file) {
    std::error_code ignored;
    return fmt::format("{} {}", fs::file_size(file, ignored),
                       fs::last_write_time(file, ignored).time_since_epoch().count());
}

Result<std::vector<std::string>> namesIn(const AssetType& type, const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, error); !error && entry != end(entry);
         entry.increment(error)) {
        // Hidden files are other programs' droppings, such as the `._hall.png` of macOS.
        std::string name = entry->path().filename().string();
        if (!name.starts_with('.') && type.wants(name) && !entry->is_directory(ignored)) {
            names.push_back(std::move(name));
        }
        if (names.size() > type.mostFiles) {
            return badInput("it holds more than {} files, which is the limit.", type.mostFiles);
        }
    }
    if (error) {
        return badInput("cannot read the folder: {}. Name a folder that exists, {}.",
                        error.message(), listed(bundledAssets(type)));
    }
    std::ranges::sort(names);
    return names;
}

} // namespace

bool isBundled(std::string_view location) {
    return lowered(location.substr(0, bundledPrefix.size())) == bundledPrefix;
}

std::vector<std::string> bundledAssets(const AssetType& type) {
    std::vector<std::string> names;
    for (const BundledFile& file : bundledFiles()) {
        if (file.bundle == type.bundle) {
            names.push_back(fmt::format("{}{}", bundledPrefix, file.folder));
        }
    }
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

Result<AssetFolder> AssetFolder::open(const AssetType& type, const std::string& location) {
    AssetFolder opened;
    if (!isBundled(location)) {
        SEEDSCOPE_TRY(names, namesIn(type, location));
        opened.names_ = std::move(names);
        opened.folder_ = location;
        return opened;
    }
    for (const BundledFile& file : bundledFiles()) {
        if (file.bundle == type.bundle && file.folder == location.substr(bundledPrefix.size())) {
            opened.bundled_[opened.names_.emplace_back(file.name)] = file.bytes;
        }
    }
    if (opened.names_.empty()) {
        return badInput("{}", unknownName("bundled set", location, bundledAssets(type)));
    }
    return opened;
}

Result<std::string> AssetFolder::read(const std::string& relativePath) {
    if (folder_.empty()) {
        const auto file = bundled_.find(relativePath);
        if (file == bundled_.end()) {
            return badInput("there is no file {}.", inQuotes(relativePath));
        }
        return std::string(file->second);
    }
    const fs::path file = folder_ / relativePath;
    const bool isNew = stamps_.try_emplace(file, stampOf(file)).second;
    SEEDSCOPE_TRY(bytes, readFile(file, mostBytesInFolder));
    bytesRead_ += isNew ? bytes.size() : 0;
    if (bytesRead_ > mostBytesInFolder) {
        return badInput("its files take more than {} MB, which is the limit.",
                        mostBytesInFolder >> 20U);
    }
    return std::move(bytes);
}

Result<AssetPointer> AssetCache::load(const AssetType& type, const std::string& location) {
    SEEDSCOPE_TRY(folder, within(location, AssetFolder::open(type, location)));
    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[{&type, location}];
    const auto isUnchanged = [](const auto& file) { return stampOf(file.first) == file.second; };
    if (!entry.asset || entry.folder.names() != folder.names() ||
        !std::ranges::all_of(entry.folder.stamps(), isUnchanged)) {
        SEEDSCOPE_TRY(asset, within(location, type.decode(folder)));
        for (const auto& [file, stamp] : folder.stamps()) {
            asset->files.push_back(file);
        }
        entry = {std::move(folder), asset};
    }
    return entry.asset;
}

} // namespace seedscope

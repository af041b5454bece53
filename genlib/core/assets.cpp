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

tl::unexpected<Error> tooManyFiles(const AssetType& type) {
    return badInput("it holds more than {} files, which is the limit.", type.mostFiles);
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
            return tooManyFiles(type);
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
    if (!isBundled(location)) {
        SEEDSCOPE_TRY(names, namesIn(type, location));
        AssetFolder opened;
        opened.read_.names = std::move(names);
        opened.folder_ = location;
        return opened;
    }
    const auto files = std::make_shared<AssetFiles>();
    for (const BundledFile& file : bundledFiles()) {
        if (file.bundle == type.bundle && file.folder == location.substr(bundledPrefix.size())) {
            files->bytes[files->names.emplace_back(file.name)] = file.bytes;
        }
    }
    if (files->names.empty()) {
        return badInput("{}", unknownName("bundled set", location, bundledAssets(type)));
    }
    return open(type, files);
}

Result<AssetFolder> AssetFolder::open(const AssetType& type, AssetFilesPointer files) {
    if (files->names.size() > type.mostFiles) {
        return tooManyFiles(type);
    }
    AssetFolder opened;
    opened.read_.names = files->names;
    opened.held_ = std::move(files);
    return opened;
}

Result<std::string> AssetFolder::fetch(const std::string& relativePath) {
    if (held_) {
        const auto file = held_->bytes.find(relativePath);
        if (file == held_->bytes.end()) {
            return badInput("there is no file {}.", inQuotes(relativePath));
        }
        return file->second;
    }
    const fs::path file = folder_ / relativePath;
    stamps_.try_emplace(file, stampOf(file));
    return readFile(file, mostBytesInFolder);
}

Result<std::string> AssetFolder::read(const std::string& relativePath) {
    if (const auto known = read_.bytes.find(relativePath); known != read_.bytes.end()) {
        return known->second;
    }
    SEEDSCOPE_TRY(bytes, fetch(relativePath));
    bytesRead_ += bytes.size();
    if (bytesRead_ > mostBytesInFolder) {
        return badInput("its files take more than {} MB, which is the limit.",
                        mostBytesInFolder >> 20U);
    }
    return read_.bytes[relativePath] = std::move(bytes);
}

AssetFilesPointer AssetFolder::takeFiles() {
    return std::make_shared<const AssetFiles>(read_.names, std::exchange(read_.bytes, {}));
}

Result<AssetPointer> AssetCache::load(const AssetType& type, const std::string& location,
                                      const AssetFilesPointer& held) {
    SEEDSCOPE_TRY(folder, within(location, held ? AssetFolder::open(type, held)
                                                : AssetFolder::open(type, location)));
    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[{&type, location}];
    const auto isUnchanged = [](const auto& file) { return stampOf(file.first) == file.second; };
    if (!entry.asset || entry.held != held || entry.folder.names() != folder.names() ||
        !std::ranges::all_of(entry.folder.stamps(), isUnchanged)) {
        SEEDSCOPE_TRY(asset, within(location, type.decode(folder)));
        for (const auto& [file, stamp] : folder.stamps()) {
            asset->files.push_back(file);
        }
        asset->source = folder.takeFiles();
        entry = {std::move(folder), held, asset};
    }
    return entry.asset;
}

} // namespace seedscope

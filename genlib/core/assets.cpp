#include "genlib/core/assets.h"

#include "genlib/core/bundled_files.h"
#include "genlib/core/files.h"
#include "genlib/core/text.h"

#include <algorithm>

namespace seedscope {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostBytesInFolder = std::size_t{64} << 20U;

struct Listing {
    std::vector<std::string> names;
    std::string stamp; ///< Differs after any of the files has been written.
};

Result<Listing> list(const AssetType& type, const fs::path& folder) {
    std::vector<fs::directory_entry> files;
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, error); !error && entry != end(entry);
         entry.increment(error)) {
        // Hidden files are other programs' droppings, such as the `._hall.png` of macOS.
        const std::string name = entry->path().filename().string();
        if (!name.starts_with('.') && type.wants(name) && !entry->is_directory(ignored)) {
            files.push_back(*entry);
        }
        if (files.size() > type.mostFiles) {
            return badInput("it holds more than {} files, which is the limit.", type.mostFiles);
        }
    }
    if (error) {
        return badInput("cannot read the folder: {}. Name a folder that exists, or {}.",
                        error.message(), listed(bundledAssets(type)));
    }
    std::sort(files.begin(), files.end());

    Listing listing;
    std::uintmax_t bytes = 0;
    for (const fs::directory_entry& file : files) {
        const std::uintmax_t size = file.is_regular_file(ignored) ? file.file_size(ignored) : 0;
        bytes += size;
        listing.names.push_back(file.path().filename().string());
        listing.stamp += fmt::format("{}/{}/{}/", listing.names.back(), size,
                                     file.last_write_time(ignored).time_since_epoch().count());
    }
    if (bytes > mostBytesInFolder) {
        return badInput("its files take {} MB, and the limit is {} MB.", bytes >> 20U,
                        mostBytesInFolder >> 20U);
    }
    return listing;
}

Result<AssetPointer> decodeFolder(const AssetType& type, const fs::path& folder,
                                  const Listing& listing) {
    std::vector<AssetFile> files;
    for (const std::string& name : listing.names) {
        SEEDSCOPE_TRY(bytes, readFile(folder / name, mostBytesInFolder));
        files.push_back({name, std::move(bytes)});
    }
    return type.decode(files);
}

Result<AssetPointer> decodeBundled(const AssetType& type, std::string_view location) {
    std::vector<AssetFile> files;
    for (const BundledFile& file : bundledFiles()) {
        if (file.bundle == type.bundle && file.folder == location.substr(bundledPrefix.size())) {
            files.push_back({std::string(file.name), std::string(file.bytes)});
        }
    }
    if (files.empty()) {
        return badInput("{}", unknownName("bundled set", location, bundledAssets(type)));
    }
    return type.decode(files);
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

Result<AssetPointer> AssetCache::load(const AssetType& type, const std::string& location) {
    const bool bundled = isBundled(location);
    SEEDSCOPE_TRY(listing, within(location, bundled ? Listing{} : list(type, location)));

    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[{&type, location}];
    if (!entry.asset || entry.stamp != listing.stamp) {
        SEEDSCOPE_TRY(asset, within(location, bundled ? decodeBundled(type, location)
                                                      : decodeFolder(type, location, listing)));
        entry = {listing.stamp, asset};
    }
    return entry.asset;
}

} // namespace seedscope

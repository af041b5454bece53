#pragma once

#include "genlib/core/result.h"

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace seedscope {

inline constexpr std::string_view bundledPrefix = "bundled:";

/// Whether `location` names something built into the program rather than a folder.
bool isBundled(std::string_view location);

struct AssetFile {
    std::string name;
    std::string bytes;
};

/// A folder of files, decoded into what a generator reads.
struct Asset {
    virtual ~Asset() = default;

    /// Of the decoded content: saving the same pixels with another editor does not change it.
    std::string digest;
    std::vector<std::string> warnings;
};

using AssetPointer = std::shared_ptr<const Asset>;

struct AssetType {
    std::string_view bundle; ///< The folder of `resources/` that holds the bundled ones.
    std::size_t mostFiles;
    bool (*wants)(std::string_view fileName);
    Result<AssetPointer> (*decode)(std::span<const AssetFile> filesInNameOrder);
};

/// Such as "bundled:keep".
std::vector<std::string> bundledAssets(const AssetType& type);

/// Decodes a folder once, and again only when its files change. Safe to share between threads.
class AssetCache {
public:
    /// `location` is a folder or `bundled:NAME`.
    Result<AssetPointer> load(const AssetType& type, const std::string& location);

private:
    struct Entry {
        std::string stamp;
        AssetPointer asset;
    };

    std::mutex mutex_;
    std::map<std::pair<const AssetType*, std::string>, Entry> entries_;
};

} // namespace seedscope

#pragma once

#include "genlib/core/result.h"

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace seedscope {

inline constexpr std::string_view bundledPrefix = "bundled:";

struct AssetType;

/// Whether `location` names something built into the program rather than a folder.
bool isBundled(std::string_view location);

/// What a decoder reads: a folder of the user's, or a bundled one.
class AssetFolder {
public:
    /// `location` is a folder or `bundled:NAME`.
    static Result<AssetFolder> open(const AssetType& type, const std::string& location);

    /// The files in it that its type wants, in name order.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    /// One of `names`, or a file that one of them refers to. All reads count against one limit.
    Result<std::string> read(const std::string& relativePath);

    /// What has been read from disk, each with its size and time as they were just before.
    [[nodiscard]] const std::map<std::filesystem::path, std::string>& stamps() const {
        return stamps_;
    }

private:
    std::vector<std::string> names_;
    std::filesystem::path folder_;
    std::map<std::string, std::string_view> bundled_;
    std::map<std::filesystem::path, std::string> stamps_;
    std::size_t bytesRead_ = 0;
};

/// A folder of files, decoded into what a generator reads.
struct Asset {
    virtual ~Asset() = default;

    /// Of the decoded content: saving the same pixels with another editor does not change it.
    std::string digest;
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> files; ///< All that it was read from, unless it is bundled.
};

using AssetPointer = std::shared_ptr<const Asset>;

struct AssetType {
    std::string_view bundle; ///< The folder of `resources/` that holds the bundled ones.
    std::size_t mostFiles;
    bool (*wants)(std::string_view fileName);
    Result<std::shared_ptr<Asset>> (*decode)(AssetFolder& folder);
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
        AssetFolder folder;
        AssetPointer asset;
    };

    std::mutex mutex_;
    std::map<std::pair<const AssetType*, std::string>, Entry> entries_;
};

} // namespace seedscope

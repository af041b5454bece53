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

/// A folder's files in memory, as a capture holds them.
struct AssetFiles {
    std::vector<std::string> names; ///< Those that its type wants, in name order.
    /// By path from the folder. What `names` refer to, such as a tileset, may lie outside it.
    std::map<std::string, std::string, std::less<>> bytes;

    friend bool operator==(const AssetFiles&, const AssetFiles&) = default;
};

using AssetFilesPointer = std::shared_ptr<const AssetFiles>;

/// What a decoder reads: a folder of the user's, a bundled one, or files in memory.
class AssetFolder {
public:
    /// `location` is a folder or `bundled:NAME`.
    static Result<AssetFolder> open(const AssetType& type, const std::string& location);

    /// Never touches the disk.
    static Result<AssetFolder> open(const AssetType& type, AssetFilesPointer files);

    /// The files in it that its type wants, in name order.
    [[nodiscard]] const std::vector<std::string>& names() const { return read_.names; }

    /// One of `names`, or a file that one of them refers to. All reads count against one limit.
    Result<std::string> read(const std::string& relativePath);

    /// What has been read from disk, each with its size and time as they were just before.
    [[nodiscard]] const std::map<std::filesystem::path, std::string>& stamps() const {
        return stamps_;
    }

    /// Hands over all that has been read.
    AssetFilesPointer takeFiles();

private:
    Result<std::string> fetch(const std::string& relativePath);

    AssetFiles read_;
    std::filesystem::path folder_;
    AssetFilesPointer held_; ///< In place of a folder.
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
    AssetFilesPointer source;                 ///< The bytes that it was decoded from.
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
    /// `location` is a folder or `bundled:NAME`, or only a name for files that are `held`.
    Result<AssetPointer> load(const AssetType& type, const std::string& location,
                              const AssetFilesPointer& held = nullptr);

private:
    struct Entry {
        AssetFolder folder;
        AssetFilesPointer held;
        AssetPointer asset;
    };

    std::mutex mutex_;
    std::map<std::pair<const AssetType*, std::string>, Entry> entries_;
};

} // namespace seedscope

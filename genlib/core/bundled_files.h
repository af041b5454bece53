#pragma once

#include <span>
#include <string_view>

namespace seedscope {

struct BundledFile {
    std::string_view bundle; ///< Such as "rooms".
    std::string_view folder;
    std::string_view name;
    std::string_view bytes;
};

/// The files under `resources/BUNDLE/FOLDER/`, in name order. The build writes the definition.
std::span<const BundledFile> bundledFiles();

} // namespace seedscope

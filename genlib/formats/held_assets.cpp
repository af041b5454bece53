#include "genlib/formats/held_assets.h"

#include "genlib/core/files.h"
#include "genlib/core/text.h"
#include "genlib/formats/privacy.h"
#include "genlib/formats/tiled/refusal.h"
#include "genlib/formats/tiled/syntax.h"

#include <algorithm>

namespace seedscope {
namespace {

namespace fs = std::filesystem;
using tiled::Element;

constexpr std::size_t mostLevelsUp = 8;
constexpr std::string_view up = "../";

std::size_t levelsUp(std::string_view path) {
    std::size_t levels = 0;
    while (path.substr(levels * up.size()).starts_with(up)) {
        ++levels;
    }
    return levels;
}

bool isPlainName(std::string_view name) {
    constexpr std::size_t longest = 255;
    const auto isUnsafe = [](unsigned char c) { return c < ' ' || c == '/' || c == '\\'; };
    return !name.empty() && name.size() <= longest && name != "." && name != ".." &&
           std::ranges::none_of(name, isUnsafe);
}

bool staysNear(std::string_view path) {
    constexpr std::size_t longest = 1024;
    const std::size_t levels = levelsUp(path);
    return levels <= mostLevelsUp && path.size() <= longest && !path.substr(1).starts_with(":/") &&
           std::ranges::all_of(split(path.substr(levels * up.size()), '/'), isPlainName);
}

/// Gives files new paths, and tells the Tiled files that name them.
class Move {
public:
    explicit Move(const AssetFiles& files) {
        // All of them or none, since they may name each other.
        const bool moves = std::ranges::any_of(files.bytes, [](const auto& file) {
            return isPrivatePath(file.first) || levelsUp(file.first) > mostLevelsUp;
        });
        int number = 0;
        for (const auto& [path, bytes] : files.bytes) {
            places_[path] =
                moves && (isPrivatePath(path) || levelsUp(path) > 0)
                    ? fmt::format("../outside/{}/{}", ++number, fs::path(path).filename().string())
                    : path;
        }
    }

    [[nodiscard]] const std::string& placeOf(const std::string& path) const {
        return places_.at(path);
    }

    /// The bytes as they were, unless something in them has to change.
    [[nodiscard]] std::string rewritten(const std::string& path, const std::string& bytes) const {
        const std::string extension = lowered(fs::path(path).extension().string());
        const bool isJson = extension == ".json" || extension.ends_with('j');
        Element root = isJson ? tiled::parseJson(bytes, extension == ".tmj" ? "map" : "tileset")
                              : tiled::parseXml(bytes);
        const Element before = root;
        rewrite(root, path);
        // Parsing drops comments and the editor's settings, which may hold paths too.
        if (root == before && withoutSecrets(bytes) == bytes) {
            return bytes;
        }
        root.takeAll("editorsettings");
        return isJson ? jsonOf(root) : toXml(root);
    }

private:
    static std::string jsonOf(const Element& root) {
        const Element* object = root.child("object");
        if (object == nullptr) {
            return toJson(root);
        }
        const Element* tileset = root.child("tileset");
        return fmt::format(R"({{"type":"template","object":{}{}}})", toJson(*object),
                           tileset != nullptr ? R"(,"tileset":)" + toJson(*tileset) : "");
    }

    void rewrite(Element& element, const std::string& file) const {
        for (auto& [name, value] : element.attributes) {
            const auto named =
                name == "source" || name == "template"
                    ? places_.find((fs::path(file).parent_path() / value).lexically_normal())
                    : places_.end();
            if (named == places_.end()) {
                value = element.get("type") == "file" && isPrivatePath(value)
                            ? shortEnd(value)
                            : withoutSecrets(value);
            } else if (named->first != named->second) {
                const auto rooted = [](const fs::path& path) {
                    return ("/parent/folder" / path).lexically_normal();
                };
                value = rooted(named->second)
                            .lexically_relative(rooted(placeOf(file)).parent_path())
                            .generic_string();
            }
        }
        if (element.tag != "data" && element.tag != "chunk") {
            element.text = withoutSecrets(element.text);
        }
        for (Element& child : element.children) {
            rewrite(child, file);
        }
    }

    std::map<std::string, std::string> places_;
};

std::string cleaned(const Move& move, const std::string& path, const std::string& bytes) {
    const std::string name = lowered(path);
    if (bytes.starts_with("\x89PNG")) {
        return withoutMetadata(bytes);
    }
    if (name != "palette.json" && !name.ends_with(".txt")) {
        try {
            return move.rewritten(path, bytes);
        } catch (const tiled::Refusal&) { // It is no Tiled file, then.
            return withoutSecrets(bytes);
        }
    }
    return withoutSecrets(bytes);
}

/// As deep as the files lead up, and under names that none of them leads back into.
fs::path nestFor(const AssetFiles& files, std::string name) {
    std::size_t depth = 0;
    for (const auto& [path, bytes] : files.bytes) {
        depth = std::max(depth, levelsUp(path));
    }
    const auto isEntered = [&](const auto& file) {
        return lowered(file.first).find(up.data() + lowered(name)) != std::string::npos;
    };
    while (std::ranges::any_of(files.bytes, isEntered)) {
        name += '_';
    }
    fs::path nest;
    for (std::size_t level = 0; level < depth; ++level) {
        nest /= name;
    }
    return nest;
}

bool holdsJust(const fs::path& root, const std::map<fs::path, std::string_view>& files) {
    std::error_code error;
    std::size_t same = 0;
    for (fs::recursive_directory_iterator entry(root, error); !error && entry != end(entry);
         entry.increment(error)) {
        const auto file = files.find(entry->path().lexically_relative(root));
        if (file != files.end() && readFile(*entry, file->second.size()) == file->second) {
            ++same;
        } else if (!entry->is_directory(error)) {
            return false;
        }
    }
    return same == files.size() && !fs::is_symlink(root, error);
}

Result<void> fill(const fs::path& root, const std::map<fs::path, std::string_view>& files) {
    std::error_code ignored;
    for (const auto& [path, bytes] : files) {
        fs::create_directories((root / path).parent_path(), ignored);
        if (Result<void> written = writeFile(root / path, bytes); !written) {
            fs::remove_all(root, ignored);
            return written;
        }
    }
    return {};
}

/// Gives the folder that stands for the held one.
Result<fs::path> unpack(const AssetFiles& held, const fs::path& stem, const std::string& key) {
    SEEDSCOPE_CHECK(within(key, checkNames(held)));
    const fs::path nest = nestFor(held, key);
    std::map<fs::path, std::string_view> files;
    for (const auto& [path, bytes] : held.bytes) {
        files[(nest / path).lexically_normal()] = bytes;
    }
    for (int number = 1;; ++number) {
        const fs::path root =
            fmt::format("{}-{}{}", stem.string(), key, number > 1 ? std::to_string(-number) : "");
        std::error_code error;
        // A folder that is new holds no link that could lead out of it.
        if (!fs::exists(fs::symlink_status(root, error))) {
            if (!fs::create_directory(root, error)) {
                return badInput("cannot make the folder {}: {}.", root.string(), error.message());
            }
            SEEDSCOPE_CHECK(fill(root, files));
        } else if (!holdsJust(root, files)) {
            continue;
        }
        return absolutePath("", root / nest);
    }
}

} // namespace

AssetFilesPointer portable(const AssetFiles& files) {
    const Move move(files);
    auto moved = std::make_shared<AssetFiles>(files.names);
    for (const auto& [path, bytes] : files.bytes) {
        moved->bytes[move.placeOf(path)] = cleaned(move, path, bytes);
    }
    return moved;
}

Result<void> checkNames(const AssetFiles& files) {
    const auto refusal = [](std::string_view name) {
        return badInput("the file name {} could lead out of its folder", inQuotes(name));
    };
    if (const auto name = std::ranges::find_if_not(files.names, isPlainName);
        name != files.names.end()) {
        return refusal(*name);
    }
    for (const auto& [path, bytes] : files.bytes) {
        if (path.empty() || !staysNear(path)) {
            return refusal(path);
        }
    }
    return {};
}

AssetFilesPointer bundledFilesOf(const Recipe& recipe, const std::string& key) {
    const Result<Param> param = recipe.generator->param(key);
    const auto* declared = param ? std::get_if<AssetParam>(&param->type) : nullptr;
    if (declared == nullptr || !isBundled(toText(recipe.values.at(param->key)))) {
        return nullptr;
    }
    Result<AssetFolder> folder =
        AssetFolder::open(*declared->type, toText(recipe.values.at(param->key)));
    const auto reads = [&](const std::string& name) { return folder->read(name).has_value(); };
    return folder && std::ranges::all_of(folder->names(), reads) ? folder->takeFiles() : nullptr;
}

AssetFilesPointer storedFilesOf(const Recipe& recipe, const std::string& key) {
    return recipe.held(key) ? recipe.held(key) : bundledFilesOf(recipe, key);
}

Result<Recipe> unpackAssets(Recipe recipe, const fs::path& file) {
    for (const auto& [key, files] : std::exchange(recipe.heldAssets, {})) {
        SEEDSCOPE_TRY(folder, unpack(*portable(*files), file.parent_path() / file.stem(), key));
        recipe.values[key] = folder.string();
    }
    return recipe;
}

} // namespace seedscope

#include "genlib/formats/link.h"

#include "genlib/core/files.h"
#include "genlib/core/text.h"
#include "genlib/generators/registry.h"

#include <set>

namespace seedscope {
namespace {

constexpr std::size_t longestLink = 16384;

std::string encoded(std::string_view text) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/:";
    std::string out;
    for (const char letter : text) {
        out += plain.find(letter) != std::string_view::npos
                   ? std::string(1, letter)
                   : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return out;
}

/// A `%` with no two hex digits after it stands for itself, as in `fill=60%`.
std::string decoded(std::string_view text) {
    std::string out;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char byte = 0;
        const char* digits = text.data() + i + 1;
        const bool escape = text[i] == '%' && i + 2 < text.size() &&
                            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        out += escape ? static_cast<char>(byte) : text[i];
        i += escape ? 2 : 0;
    }
    return out;
}

/// Chats and trackers wrap a link in quotes, brackets or backticks, or end a sentence with it.
std::string_view unwrapped(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n\"'`<("), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r\n\"'`>).,") + 1);
}

Result<Recipe> parseHead(std::string_view head) {
    const std::vector<std::string_view> parts = split(head, '/');
    SEEDSCOPE_TRY(generator, findGenerator(parts[0]));
    if (parts.size() != 3 || trimmed(parts[2]).empty()) {
        return badInput("it should begin like {}{}/{}/42, with generator, revision and seed.",
                        linkScheme, generator->name, generator->revision);
    }
    Recipe recipe(*generator);
    SEEDSCOPE_CHECK(recipe.setRevision(parts[1]));
    // Hashing a damaged number would silently give another world.
    const std::optional<Seed> seed = parseNumber<Seed>(trimmed(parts[2]));
    if (!seed) {
        return badInput("the seed cannot be {}: use a whole number below 2^64.",
                        inQuotes(parts[2]));
    }
    recipe.seed = *seed;
    return recipe;
}

Result<Recipe> parseBody(std::string_view body) {
    if (body.size() > longestLink) {
        return badInput("it is longer than the limit of {} characters.", longestLink);
    }
    const std::vector<std::string_view> parts = split(body, ',');
    SEEDSCOPE_TRY(recipe, parseHead(parts[0]));

    std::set<std::string> seen;
    std::vector<std::pair<std::string_view, std::string_view>> digests;
    for (const std::string_view part : std::span(parts).subspan(1)) {
        const std::size_t mark = part.find_first_of("=@");
        if (mark != std::string_view::npos &&
            !seen.insert(lowered(part.substr(0, mark + 1))).second) {
            return badInput("{} stands twice: keep one.", inQuotes(part.substr(0, mark)));
        }
        if (mark != std::string_view::npos && part[mark] == '@') {
            digests.emplace_back(part.substr(0, mark), part.substr(mark + 1));
        } else {
            SEEDSCOPE_CHECK(recipe.assign(decoded(part)));
        }
    }
    for (const auto& [key, digest] : digests) {
        SEEDSCOPE_CHECK(recipe.setAssetDigest(key, digest));
    }
    return recipe;
}

} // namespace

std::string toLink(const Recipe& recipe) {
    std::string link =
        fmt::format("{}{}/{}/{}", linkScheme, recipe.generator->name, recipe.revision, recipe.seed);
    for (const Param& param : recipe.params()) {
        if (!recipe.isDefault(param)) {
            const std::string text = toText(recipe.values.at(param.key));
            const bool isPath = std::holds_alternative<AssetParam>(param.type);
            link +=
                fmt::format(",{}={}", encoded(param.key), encoded(isPath ? withTilde(text) : text));
        }
    }
    for (const auto& [key, digest] : recipe.assetDigests) {
        link += fmt::format(",{}@{}", key, digest);
    }
    return link;
}

bool isLink(std::string_view text) {
    return lowered(unwrapped(text).substr(0, linkScheme.size())) == linkScheme;
}

Result<Recipe> parseLink(std::string_view link) {
    if (!isLink(link)) {
        return badInput("{} is not a seed link, which begins with '{}'.", inQuotes(link),
                        linkScheme);
    }
    return within("seed link", parseBody(unwrapped(link).substr(linkScheme.size())));
}

} // namespace seedscope

#include "genlib/core/files.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <random>

namespace seedscope {
namespace {

namespace fs = std::filesystem;

fs::path homeFolder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : "";
}

std::error_code lastError() {
    return {errno, std::generic_category()};
}

} // namespace

fs::path absolutePath(std::string_view text, const fs::path& folder) {
    std::error_code ignored;
    const fs::path typed = text.starts_with("~/") ? homeFolder() / text.substr(2) : folder / text;
    const fs::path path = fs::absolute(typed.empty() ? "." : typed, ignored).lexically_normal();
    return path.has_filename() ? path : path.parent_path();
}

std::string withTilde(const fs::path& path) {
    const std::string home = (homeFolder() / "").string();
    const std::string text = path.string();
    return home.size() > 1 && text.starts_with(home) ? "~/" + text.substr(home.size()) : text;
}

Result<std::string> readFile(const fs::path& file, std::size_t mostBytes) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) {
        return badInput("cannot read {}: {}.", file.string(), error.message());
    }
    if (size > mostBytes) {
        return badInput("{} is too large: it has {} bytes, and the limit is {}.", file.string(),
                        size, mostBytes);
    }
    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
        return badInput("cannot read {}: {}.", file.string(), lastError().message());
    }
    return bytes;
}

Result<void> writeFile(const fs::path& file, std::string_view bytes) {
    return writeFile(file, [bytes](std::ostream& stream) { stream << bytes; });
}

Result<void> writeFile(const fs::path& file, const std::function<void(std::ostream&)>& write) {
    std::error_code error;
    std::error_code ignored;
    // Writing through a symbolic link keeps it a link.
    const fs::path target =
        fs::is_symlink(file, ignored) ? fs::weakly_canonical(file, error) : file;
    const fs::file_status old = fs::status(target, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        return badInput("cannot write {}: it is not a regular file.", file.string());
    }
    const fs::path draft =
        target.parent_path() / fmt::format(".{:08x}.tmp", std::random_device()());
    std::ofstream stream(draft, std::ios::binary);
    if (stream) {
        write(stream);
        stream.close();
    }
    if (!stream) {
        error = lastError();
    } else if (!error) {
        if (fs::exists(old)) {
            fs::permissions(draft, old.permissions(), ignored);
        }
        fs::rename(draft, target, error);
    }
    if (error) {
        fs::remove(draft, ignored);
        return badInput("cannot write {}: {}.", file.string(), error.message());
    }
    return {};
}

} // namespace seedscope

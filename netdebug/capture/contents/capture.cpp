#include "netdebug/capture/capture.h"

#include "genlib/formats/held_assets.h"
#include "genlib/formats/tiled/image.h"
#include "netdebug/capture/contents/codecs.h"
#include "netdebug/capture/contents/parts.h"
#include "netdebug/capture/open_trace.h"
#include "netdebug/capture/seed_source.h"
#include "netdebug/capture/writer.h"

namespace seedscope {

using namespace capture;
namespace fs = std::filesystem;

namespace {

void checkScreenshot(std::string_view png) {
    constexpr int longestSide = 16384;
    const std::optional<Cell> size = tiled::pngSize(png);
    if (!png.empty() && (!size || std::max(size->x, size->y) > longestSide)) {
        throw Trouble(
            fmt::format("its screenshot is no PNG of up to {} pixels a side", longestSide));
    }
}

StoredAssets assetsOf(const Recipe& recipe) {
    StoredAssets assets;
    for (const auto& [key, value] : recipe.values) {
        if (const AssetFilesPointer files = storedFilesOf(recipe, key)) {
            assets[key] = *files;
        }
    }
    return assets;
}

void hold(Recipe& recipe, StoredAssets assets) {
    for (const Param& param : recipe.generator->params) {
        const auto files = assets.find(param.key);
        if (files != assets.end() && std::holds_alternative<AssetParam>(param.type)) {
            const AssetFilesPointer today = bundledFilesOf(recipe, param.key);
            if (!today || *today != files->second) {
                recipe.heldAssets[param.key] =
                    std::make_shared<const AssetFiles>(std::move(files->second));
            }
        }
    }
}

NamedParts partsOf(const Capture& capture) {
    checkScreenshot(capture.screenshot);
    NamedParts parts{{"outline", encoded(capture)}, {"screenshot", capture.screenshot}};
    if (capture.seed) {
        parts["assets"] = encoded(assetsOf(capture.seed->recipe));
        if (capture.seed->result) {
            parts["result"] = encoded(*capture.seed->result);
        }
    }
    return parts;
}

Capture captureIn(Database& database, CaptureDepth depth) {
    const PartReader parts(database);
    const std::string outline = parts.read("outline");
    if (outline.empty()) {
        return {};
    }
    auto capture = decoded<Capture>(outline);
    capture.screenshot = parts.read("screenshot");
    checkScreenshot(capture.screenshot);
    if (capture.seed && depth == CaptureDepth::Whole) {
        hold(capture.seed->recipe, decoded<StoredAssets>(parts.read("assets")));
        if (const std::string bytes = parts.read("result"); !bytes.empty()) {
            auto result = decoded<Artifact>(bytes);
            result.metrics = metricsOf(*capture.seed);
            capture.seed->result = std::make_shared<const Artifact>(std::move(result));
        }
    }
    return capture;
}

Result<void> writeBeside(const fs::path& streams, const NamedParts& parts, const fs::path& file) {
    SEEDSCOPE_TRY(source, attempt("read", streams, [&] { return CaptureFile::open(streams); }));
    return attempt("write", file, [&] {
        capture::Draft draft(file);
        const std::string name = ("." / draft.path()).string(); // lest it be taken for a URI
        // Unlike a copy of the pages, this leaves out what the recording has dropped.
        source->withDatabase(
            [&](Database& database) { database.run("VACUUM INTO ?", std::string_view(name)); });
        {
            Database copy(draft.path(), false);
            writeParts(copy, parts);
        }
        draft.publish();
    });
}

} // namespace

Result<void> writeCapture(const Capture& capture, const fs::path& file, const fs::path& streams) {
    SEEDSCOPE_TRY(parts, attempt("write", file, [&] { return partsOf(shareable(capture)); }));
    if (file.empty()) {
        return badInput("a capture needs a file name, such as bug.seedcap.");
    }
    if (!streams.empty()) {
        return writeBeside(streams, parts, file);
    }
    return attempt("write", file, [&] {
        Writer writer(file);
        writer.file()->withDatabase([&](Database& database) { writeParts(database, parts); });
        writer.publish();
    });
}

Result<Capture> readCapture(const fs::path& file, CaptureDepth depth) {
    return attempt("read", file, [&] {
        return CaptureFile::open(file)->withDatabase(
            [depth](Database& database) { return captureIn(database, depth); });
    });
}

std::size_t storedSizeOf(const Artifact& result) {
    return attempt("write", {}, [&] { return encoded(result).size(); }).value_or(0);
}

Result<bool> hasStreams(const fs::path& file) {
    return attempt("read", file, [&] { return !CaptureFile::open(file)->peers().empty(); });
}

Result<std::vector<fs::path>> capturesIn(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    std::error_code ignored;
    for (fs::recursive_directory_iterator entry(
             folder, fs::directory_options::skip_permission_denied, error);
         !error && entry != end(entry); entry.increment(error)) {
        // macOS leaves a `._bug.seedcap` beside a file that it copies.
        if (isCapture(*entry) && !entry->is_directory(ignored) &&
            !entry->path().filename().string().starts_with("._")) {
            files.push_back(*entry);
        }
    }
    if (error) {
        return badInput("cannot read the folder {}: {}.", folder.string(), error.message());
    }
    std::ranges::sort(files);
    return files;
}

} // namespace seedscope

#include "genlib/core/files.h"
#include "genlib/formats/artifact_json.h"
#include "genlib/formats/held_assets.h"
#include "genlib/formats/recipe_json.h"
#include "netdebug/capture/export.h"
#include "widgets/report/pictures.h"
#include "widgets/report/report.h"

namespace seedscope {

namespace fs = std::filesystem;

Result<std::vector<fs::path>> exportContents(const Capture& capture, const fs::path& folder) {
    std::vector<fs::path> written;
    const auto write = [&](const char* name, const std::string& bytes) -> Result<void> {
        SEEDSCOPE_CHECK(checkIsNoLink(written.emplace_back(folder / name)));
        return writeFile(written.back(), bytes);
    };
    if (const std::optional<CapturedSeed>& seed = capture.seed) {
        constexpr const char* recipeName = "seed.recipe";
        SEEDSCOPE_TRY(recipe, unpackAssets(seed->recipe, folder / recipeName));
        SEEDSCOPE_CHECK(write(recipeName, toRecipeJson(recipe, folder)));
        if (!seed->digest.empty() && seed->result) {
            SEEDSCOPE_CHECK(write("result.json", toJson(seed->recipe, *seed->result)));
        }
        if (seed->result) {
            SEEDSCOPE_CHECK(write(seed->digest.empty() ? "result.failed.png" : "result.png",
                                  report::pngOf(report::resultImage(capture))));
        }
    }
    if (!capture.screenshot.empty()) {
        SEEDSCOPE_CHECK(write("screenshot.png", capture.screenshot));
    }
    SEEDSCOPE_CHECK(write("report.png", reportPng(capture)));
    SEEDSCOPE_CHECK(write("report.md", markdownReport(capture)));
    SEEDSCOPE_CHECK(write("report.html", htmlReport(capture)));
    // Left from another capture, they would pass for this one's.
    for (const char* name : {"result.json", "result.png", "result.failed.png", "screenshot.png"}) {
        if (std::error_code ignored; std::ranges::count(written, folder / name) == 0 &&
                                     fs::is_regular_file(folder / name, ignored)) {
            fs::remove(folder / name, ignored);
        }
    }
    return written;
}

} // namespace seedscope

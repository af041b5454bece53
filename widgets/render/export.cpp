#include "widgets/render/export.h"

#include "genlib/core/text.h"
#include "genlib/formats/artifact_json.h"
#include "genlib/formats/held_assets.h"
#include "genlib/formats/recipe_json.h"
#include "genlib/formats/tiled/result_maps.h"
#include "genlib/generators/dungeon/room_art.h"

#include <QBuffer>
#include <QPainter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace seedscope {
namespace {

struct Job {
    const Plan& plan;
    const Picture& picture;
    const std::filesystem::path& file;
    const ExportOptions& options;
};

constexpr double longestSide = 16384;

Result<QSize> pictureSize(const Job& job) {
    const Artifact& artifact = job.picture.artifact();
    const double longest = std::max(artifact.bounds.width, artifact.bounds.height);
    double scale = job.options.scale;
    if (scale == 0) {
        const bool hasMarkers = firstLayer<MarkersLayer>(artifact) != nullptr;
        const auto* art = firstLayer<ArtLayer>(artifact);
        scale = art != nullptr ? art->tileSize.x : hasMarkers ? 12 : 1;
        while (scale * longest < (hasMarkers ? 1024 : 512)) {
            scale *= 2;
        }
        const double most = longestSide / longest;
        scale = std::min(scale, most >= 1 ? std::floor(most) : most);
    }
    if (std::floor(scale * longest) > longestSide) {
        return badInput(
            "the picture would be {} pixels long, and the limit is {}. Lower the scale.",
            scale * longest, longestSide);
    }
    return (QSizeF(artifact.bounds.width, artifact.bounds.height) * scale)
        .toSize()
        .expandedTo({1, 1});
}

Result<std::string> toPng(const Job& job) {
    constexpr int quickCompression = 70;
    SEEDSCOPE_TRY(size, pictureSize(job));
    QBuffer buffer;
    if (!job.picture.toImage(size, job.options.layers).save(&buffer, "PNG", quickCompression)) {
        return unmet("there is not enough memory for a picture of {}×{}.", size.width(),
                     size.height());
    }
    return buffer.data().toStdString();
}

Result<std::string> toSvg(const Job& job) {
    SEEDSCOPE_TRY(size, pictureSize(job));
    const Artifact& artifact = job.picture.artifact();
    const Recipe& recipe = job.plan.recipe();
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setSize(size);
    svg.setResolution(96); // so that a viewer shows it at `size`
    svg.setViewBox(QRect({0, 0}, size));
    svg.setTitle(QString::fromStdString(recipe.generator->title));
    svg.setDescription(QString("Seed %1").arg(recipe.seed));
    QPainter painter(&svg);
    painter.fillRect(svg.viewBox(), QColor::fromRgba(artifact.ground));
    job.picture.paint(painter, Viewport::fitting(artifact.bounds, size), job.options.layers);
    painter.end();
    // Qt names the program's font on every shape. There is no text, and the file should not
    // depend on which program wrote it.
    return QString(buffer.data()).remove(QRegularExpression(R"(font-\w+="[^"]*" )")).toStdString();
}

Result<std::string> toJsonFile(const Job& job) {
    return toJson(job.plan, job.picture.artifact());
}

Result<std::string> toRecipeFile(const Job& job) {
    SEEDSCOPE_TRY(recipe, unpackAssets(job.plan.recipe(), job.file));
    return toRecipeJson(recipe, job.file.parent_path());
}

Result<std::string> toTextFile(const Job& job) {
    std::string text = toPlainText(job.picture.artifact());
    if (text.empty()) {
        return badInput("{} makes neither text nor tiles. Use .png, .svg or .json.",
                        job.plan.recipe().generator->name);
    }
    return text;
}

using Files = Result<std::vector<OutputFile>>;

template <Result<std::string> (*Encode)(const Job&)>
Files oneFile(const Job& job) {
    SEEDSCOPE_TRY(bytes, Encode(job));
    std::vector<OutputFile> files;
    files.push_back({job.file.filename().string(), std::move(bytes)});
    return files;
}

template <tiled::Syntax Spelling>
Files toTiledMap(const Job& job) {
    return tiled::toMapFiles(job.plan.recipe(), job.picture.artifact(), job.file, Spelling);
}

Files toTiledWorld(const Job& job) {
    return tiled::toWorldFiles(job.plan.recipe(), job.picture.artifact(), job.file);
}

struct Format {
    std::string extension;
    Files (*encode)(const Job&);
};

Result<const Format*> formatOf(const std::filesystem::path& file) {
    static const std::vector<Format> formats = {{".png", oneFile<toPng>},
                                                {".svg", oneFile<toSvg>},
                                                {".json", oneFile<toJsonFile>},
                                                {".recipe", oneFile<toRecipeFile>},
                                                {".txt", oneFile<toTextFile>},
                                                {".tmx", toTiledMap<tiled::Syntax::Xml>},
                                                {".tmj", toTiledMap<tiled::Syntax::Json>},
                                                {".world", toTiledWorld}};
    return within(file.string(),
                  findNamed(formats, &Format::extension, file.extension().string(), "extension"));
}

} // namespace

Result<void> checkExportName(const std::filesystem::path& file) {
    SEEDSCOPE_CHECK(formatOf(file));
    return {};
}

Result<void> exportResult(const Plan& plan, const Picture& picture,
                          const std::filesystem::path& file, const ExportOptions& options) {
    SEEDSCOPE_TRY(format, formatOf(file));
    SEEDSCOPE_TRY(files, within(file.string(), format->encode({plan, picture, file, options})));
    return writeOutput(plan, file.parent_path(), files);
}

std::string toPlainText(const Artifact& artifact) {
    std::string text;
    for (const Layer& layer : artifact.layers) {
        if (const auto* lines = std::get_if<TextLayer>(&layer.content)) {
            for (const std::string& line : lines->items) {
                text += line + '\n';
            }
        }
    }
    if (const auto* grid = firstLayer<GridLayer>(artifact); text.empty() && grid != nullptr) {
        for (int y = 0; y < grid->cells.height(); ++y) {
            text += grid->symbolsOfRow(y) + '\n';
        }
    }
    return text;
}

} // namespace seedscope

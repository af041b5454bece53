#include "widgets/render/export.h"

#include "genlib/core/files.h"
#include "genlib/core/text.h"
#include "genlib/formats/artifact_json.h"
#include "genlib/formats/recipe_json.h"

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
        const bool hasMarkers = std::ranges::any_of(artifact.layers, [](const Layer& layer) {
            return std::holds_alternative<MarkersLayer>(layer.content);
        });
        scale = hasMarkers ? 12 : 1;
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
    return toRecipeJson(job.plan.recipe(), job.file.parent_path());
}

Result<std::string> toTextFile(const Job& job) {
    std::string text = toPlainText(job.picture.artifact());
    if (text.empty()) {
        return badInput("{} makes neither text nor tiles. Use .png, .svg or .json.",
                        job.plan.recipe().generator->name);
    }
    return text;
}

struct Format {
    std::string extension;
    Result<std::string> (*encode)(const Job&);
};

Result<const Format*> formatOf(const std::filesystem::path& file) {
    static const std::vector<Format> formats = {{".png", toPng},
                                                {".svg", toSvg},
                                                {".json", toJsonFile},
                                                {".recipe", toRecipeFile},
                                                {".txt", toTextFile}};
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
    SEEDSCOPE_TRY(bytes, within(file.string(), format->encode({plan, picture, file, options})));
    return writeFile(file, bytes);
}

std::string toPlainText(const Artifact& artifact) {
    std::string text;
    const GridLayer* grid = nullptr;
    for (const Layer& layer : artifact.layers) {
        if (const auto* lines = std::get_if<TextLayer>(&layer.content)) {
            for (const std::string& line : lines->items) {
                text += line + '\n';
            }
        }
        grid = grid != nullptr ? grid : std::get_if<GridLayer>(&layer.content);
    }
    if (text.empty() && grid != nullptr) {
        for (int y = 0; y < grid->cells.height(); ++y) {
            text += grid->symbolsOfRow(y) + '\n';
        }
    }
    return text;
}

} // namespace seedscope

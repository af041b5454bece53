#include "app/cli/commands.h"

#include "genlib/core/text.h"
#include "genlib/formats/artifact_json.h"
#include "genlib/formats/link.h"
#include "widgets/render/export.h"

namespace seedscope::cli {
namespace {

void printSummary(const Plan& plan, const Artifact& artifact) {
    const bool hasText = std::ranges::any_of(artifact.layers, [](const Layer& layer) {
        return std::holds_alternative<TextLayer>(layer.content);
    });
    if (hasText) {
        fmt::print("{}\n", toPlainText(artifact));
    }
    const std::vector<Metric>& metrics = plan.recipe().generator->metrics;
    for (std::size_t i = 0; i < metrics.size(); ++i) {
        fmt::print("{:<18}{:.8g}\n", metrics[i].key, artifact.metrics[i]);
    }
    fmt::print("{:<18}{}\n{:<18}{}\n", "digest", digestOf(artifact), "link", toLink(plan.recipe()));
}

/// Under another name, so that no later step of a pipeline takes it for the result.
void showHowFar(const Plan& plan, Error& error, const GenerateOptions& options) {
    for (std::filesystem::path file : options.outputs) {
        const std::string extension = lowered(file.extension().string());
        if (error.partial && (extension == ".png" || extension == ".svg") &&
            exportResult(plan, Picture(*error.partial),
                         file.replace_extension(".failed" + extension), {.scale = options.scale})) {
            error.message += fmt::format(" {} shows how far it got.", file.string());
        }
    }
}

} // namespace

Result<Outcome> generate(const GenerateOptions& options, bool json) {
    for (const std::string& file : options.outputs) {
        SEEDSCOPE_CHECK(checkExportName(file));
    }
    SEEDSCOPE_TRY(plan, preparePlan(options.source));
    const Seed seed = plan.recipe().seed;
    Result<Artifact> made = plan.run(seed, {.threads = options.threads});
    if (!made) {
        showHowFar(plan, made.error(), options);
    }
    SEEDSCOPE_TRY(artifact, within(fmt::format("seed {}", seed), std::move(made)));
    const Picture picture(std::move(artifact));
    for (const std::string& file : options.outputs) {
        SEEDSCOPE_CHECK(exportResult(plan, picture, file, {.scale = options.scale}));
    }
    if (json) {
        fmt::print("{}", toJson(plan, picture.artifact()));
    } else {
        printSummary(plan, picture.artifact());
    }
    return Outcome::Fine;
}

} // namespace seedscope::cli

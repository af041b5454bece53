#include "app/cli/fonts.h"
#include "app/cli/progress.h"
#include "app/cli/replay_commands.h"

#include "genlib/core/files.h"
#include "genlib/core/text.h"
#include "netdebug/replay/folder.h"
#include "widgets/render/before_after.h"

#include <QBuffer>

namespace seedscope::cli {
namespace {

namespace fs = std::filesystem;

bool isXml(const std::string& name) {
    return lowered(name).ends_with(".xml");
}

/// Before the work, so that a slip of the hand costs neither time nor a capture.
Result<void> settleOutputs(ReplayOptions& options) {
    for (const std::string& output : options.outputs) {
        if (std::error_code ignored; !isXml(output) && fs::path(output).has_extension() &&
                                     !fs::is_directory(output, ignored)) {
            return badInput("{}: use a name that ends in .xml for JUnit, or a folder for pictures.",
                            output);
        }
        if (std::exchange(isXml(output) ? options.junit : options.pictures, output)) {
            return badInput("{}: name one JUnit file and one folder for pictures at most.", output);
        }
    }
    if (options.junit && !isXml(*options.junit)) {
        return badInput("{}: JUnit is XML. Use a name that ends in .xml.", *options.junit);
    }
    for (const fs::path& folder : {fs::path(options.junit.value_or("")).parent_path(),
                                   fs::path(options.pictures.value_or(""))}) {
        if (std::error_code error;
            !folder.empty() && !fs::create_directories(folder, error) && error) {
            return badInput("cannot make the folder {}: {}.", folder.string(), error.message());
        }
    }
    return {};
}

/// That its files have changed since it was saved is the point, and so no cause for a warning.
Result<Plan> todaysPlan(const std::string& source) {
    SEEDSCOPE_TRY(recipe, openAndWarn(source));
    recipe.assetDigests.clear();
    recipe.revision = recipe.generator->revision;
    AssetCache cache;
    SEEDSCOPE_TRY(plan, Plan::prepare(recipe, cache));
    for (const std::string& warning : plan.warnings()) {
        fmt::print(stderr, "seedscope: warning: {}\n", printable(warning));
    }
    return plan;
}

Result<void> draw(Replayed& replayed, const fs::path& file) {
    const std::optional<ReplayedSeed>& seed = replayed.seed;
    if (!seed || (seed->same() && !isSetback(replayed.status)) ||
        (!seed->before.result && !seed->after.result)) {
        return {};
    }
    if (std::error_code ignored; fs::is_symlink(file, ignored)) {
        return badInput("cannot write {}: it is a link, which may lead out of the folder.",
                        file.string());
    }
    const std::string heading =
        fmt::format("{}  ·  {} seed {}  ·  {}", printable(replayed.file.filename().string()),
                    seed->generator, seed->seed, summaryOf(replayed));
    QBuffer png;
    beforeAndAfter(seed->before.result.get(), seed->after.result.get(), seed->layers,
                   QString::fromStdString(heading))
        .save(&png, "PNG");
    SEEDSCOPE_CHECK(writeFile(file, png.data().toStdString()));
    replayed.picture = file;
    return {};
}

void print(std::span<const Replayed> all) {
    for (const Replayed& replayed : all) {
        if (replayed.status == ReplayStatus::Error) {
            continue;
        }
        fmt::print("{}: {}\n", printable(replayed.file.string()), summaryOf(replayed));
        // In a suite, what has passed takes one line.
        if (all.size() == 1 || isSetback(replayed.status)) {
            for (const std::string& line : detailsOf(replayed)) {
                fmt::print("    {}\n", line);
            }
        }
    }
    if (all.size() > 1) {
        std::vector<std::string> counts;
        for (const auto& [status, count] : tallyOf(all)) {
            counts.push_back(fmt::format("{} {}{}", count, nameOf(status),
                                         status == ReplayStatus::Error && count > 1 ? "s" : ""));
        }
        fmt::print("\n{} captures: {}\n", all.size(), listed(counts, "and"));
    }
}

std::vector<std::string> errorsOf(std::span<const Replayed> all) {
    std::vector<std::string> errors;
    for (const Replayed& replayed : all) {
        if (replayed.status == ReplayStatus::Error) {
            errors.push_back(replayed.reason);
        }
    }
    if (tallyOf(all)[ReplayStatus::Skipped] == std::ssize(all)) {
        errors.push_back(
            fmt::format("nothing was replayed, since every capture was skipped. {}: {}.",
                        all.front().file.string(), all.front().reason));
    }
    return errors;
}

} // namespace

Result<Outcome> replay(ReplayOptions options, bool json) {
    SEEDSCOPE_TRY(files, capturesAt(options.places));
    std::optional<Plan> against;
    if (options.against) {
        SEEDSCOPE_TRY(plan, within("--against", todaysPlan(*options.against)));
        against = std::move(plan);
    }
    SEEDSCOPE_CHECK(settleOutputs(options));

    std::optional<Fonts> fonts;
    if (options.pictures) {
        fonts.emplace();
    }
    const std::vector<std::string> names = pictureNames(files);
    std::vector<Result<void>> written(files.size());
    std::mutex mutex;
    double done = 0;
    ProgressBar progress(static_cast<double>(files.size()), "captures");
    const auto look = [&](std::size_t index, Replayed& replayed) {
        if (options.pictures) {
            written[index] = draw(replayed, fs::path(*options.pictures) / names[index]);
        }
        const std::scoped_lock lock(mutex);
        progress.update(++done);
    };
    const std::vector<Replayed> all =
        replayAll(files, against ? &*against : nullptr, options.threads, look);
    progress.clear();

    if (options.junit) {
        written.push_back(writeFile(*options.junit, toJunit(all)));
    }
    std::vector<std::string> errors = errorsOf(all);
    for (const Result<void>& file : written) {
        if (!file) {
            errors.push_back(file.error().message);
        }
    }
    json ? fmt::print("{}", toJson(all, errors.empty() ? "" : errors.front())) : print(all);
    std::fflush(stdout);
    for (const std::string& error : errors) {
        fmt::print(stderr, "seedscope: {}\n", printable(error));
    }
    return !errors.empty()                                          ? Outcome::GaveUp
           : std::ranges::any_of(all, isSetback, &Replayed::status) ? Outcome::FoundSomething
                                                                    : Outcome::Fine;
}

} // namespace seedscope::cli

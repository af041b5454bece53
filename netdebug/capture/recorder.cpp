#include "netdebug/capture/recorder.h"

#include "genlib/core/text.h"
#include "netdebug/capture/file_shelf.h"
#include "netdebug/capture/recording.h"

namespace seedscope {

using namespace capture;

namespace {

Result<void> checkBudget(std::uint64_t bytes) {
    if (bytes < RecorderOptions::smallestBudget) {
        return badInput("a budget of {} bytes is too small. Give at least {}KiB", bytes,
                        RecorderOptions::smallestBudget >> 10U);
    }
    return {};
}

Result<void> troubleOf(const RecorderStatus& status) {
    if (!status.trouble.empty()) {
        return badInput("{}", status.trouble);
    }
    return {};
}

} // namespace

Result<std::unique_ptr<Recorder>> Recorder::start(Trace& trace, const RecorderOptions& options) {
    if (!trace.peers().empty()) {
        return badInput("a recording has to start before the first peer connects");
    }
    SEEDSCOPE_CHECK(checkBudget(options.budget));
    SEEDSCOPE_TRY(recording, attempt("write", options.file,
                                     [&] { return std::make_shared<Recording>(options); }));
    trace.keepOn(
        std::make_shared<FileShelf>(recording->writer().file(),
                                    [recording](PassageId id) { return recording->unwritten(id); }),
        recording);
    return std::make_unique<Recorder>(recording);
}

Recorder::Recorder(std::shared_ptr<Recording> recording) : recording_(std::move(recording)) {}

Recorder::~Recorder() {
    recording_->stop(false);
}

RecorderStatus Recorder::status() const {
    return recording_->status();
}

Result<void> Recorder::setBudget(std::uint64_t bytes) {
    return checkBudget(bytes).map([&] { recording_->setBudget(bytes); });
}

Result<void> Recorder::flush() {
    recording_->flush();
    return troubleOf(status());
}

Result<void> Recorder::saveCopy(const std::filesystem::path& file) {
    // On a full disk, a copy of what was saved is still worth having.
    recording_->flush();
    return attempt("write", file, [&] { recording_->writer().copyTo(file); });
}

StreamStore Recorder::store() const {
    return {recording_->writer().file(), [recording = recording_] { recording->flush(); }};
}

Result<void> Recorder::finish() {
    recording_->stop(true);
    return troubleOf(status());
}

Result<std::uint64_t> parseBudget(std::string_view text) {
    const std::string lower = lowered(trimmed(text));
    const std::size_t digits = std::min(lower.find_first_not_of("0123456789."), lower.size());
    std::optional<double> bytes = parseNumber<double>(std::string_view(lower).substr(0, digits));
    std::string_view unit = trimmed(std::string_view(lower).substr(digits));
    unit.remove_suffix(unit.ends_with('b') ? 1 : 0);
    if (const std::size_t power =
            unit.empty() ? std::string_view::npos : std::string_view("kmgt").find(unit[0]);
        bytes && power != std::string_view::npos) {
        const bool binary = unit.ends_with('i');
        *bytes *= std::pow(binary ? 1024 : 1000, power + 1);
        unit.remove_prefix(binary ? 2 : 1);
    }
    if (!bytes || !unit.empty() || *bytes > 1e18) {
        return badInput("{} is not a size. Write one such as 500MB or 2GiB", inQuotes(text));
    }
    const auto budget = static_cast<std::uint64_t>(*bytes);
    return checkBudget(budget).map([budget] { return budget; });
}

} // namespace seedscope

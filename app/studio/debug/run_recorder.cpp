#include "app/studio/debug/run_recorder.h"

#include "netdebug/capture/open_trace.h"

#include <QFile>

namespace seedscope {
namespace {

Result<void> convert(std::span<const std::filesystem::path> streams, const QString& file) {
    Trace trace;
    SEEDSCOPE_TRY(recorder, Recorder::start(trace, {.file = file.toStdString(),
                                                    .budget = RecorderOptions::noBudget,
                                                    .allOrNothing = true}));
    SEEDSCOPE_CHECK(readStreams(trace, streams));
    return recorder->finish();
}

} // namespace

void RunRecorder::begin(Trace& trace) {
    if (hasBegun()) {
        return;
    }
    if (const Result<void> started = start(trace); !started) {
        slot_.reset();
        refusal_ = started.error().message;
    }
}

Result<void> RunRecorder::start(Trace& trace) {
    const ArchiveSettings settings = ArchiveSettings::load();
    if (settings.keeps) {
        SEEDSCOPE_TRY(slot, ArchiveSlot::claim(settings.oldBudget));
        slot_ = std::move(slot);
    }
    SEEDSCOPE_TRY(recorder, Recorder::start(trace, {file().toStdString(), settings.budget}));
    recorder_ = std::move(recorder);
    return {};
}

void RunRecorder::end(const Trace& trace) {
    if (const Result<void> saved = recorder_ ? recorder_->finish() : Result<void>(); !saved) {
        emit failed(QString::fromStdString(saved.error().message));
    } else if (slot_ && trace.revision() == 0) {
        QFile::remove(file());
    } else if (slot_) {
        emit announced(tr("The run is kept in %1").arg(placeText(file())));
    }
    recorder_.reset();
    slot_.reset();
    refusal_.clear();
}

Result<void> RunRecorder::configure(const ArchiveSettings& settings) {
    if (settings.oldBudget < settings.budget) {
        return badInput("older recordings need at least the {} of one, or the next run would "
                        "delete this one",
                        sizeText(settings.budget).toStdString());
    }
    if (recorder_) {
        SEEDSCOPE_CHECK(recorder_->setBudget(settings.budget));
    }
    settings.store();
    return {};
}

void RunRecorder::saveAs(const QString& file, std::vector<std::filesystem::path> streams) {
    emit announced(tr("Saving %1…").arg(placeText(file)));
    savers_.start([this, file, streams = std::move(streams), recorder = recorder_] {
        const Result<void> saved =
            recorder ? recorder->saveCopy(file.toStdString()) : convert(streams, file);
        if (saved) {
            ArchiveSlot::release(file);
            emit announced(tr("Saved %1").arg(placeText(file)));
        } else {
            emit failed(QString::fromStdString(saved.error().message));
        }
    });
}

RecorderStatus RunRecorder::status() const {
    return recorder_ ? recorder_->status() : RecorderStatus{.trouble = refusal_, .stopped = true};
}

} // namespace seedscope

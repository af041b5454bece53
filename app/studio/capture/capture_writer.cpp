#include "app/studio/capture/capture_writer.h"

#include "app/studio/capture/captures_folder.h"

#include <QBuffer>
#include <QFileInfo>

namespace seedscope {

CaptureWriter::CaptureWriter(CaptureDraft draft, Screenshot screenshot, QString folder)
    : draft_(std::move(draft)), screenshot_(std::move(screenshot)), folder_(std::move(folder)) {
    draft_.capture.created = shareable({}).created; // however often it is written
}

Result<Capture> CaptureWriter::compose(const CaptureChoices& choices) {
    if (choices.seed && !draft_.capture.seed && draft_.makeSeed) {
        SEEDSCOPE_TRY(seed, draft_.makeSeed());
        draft_.capture.seed = std::move(seed);
    }
    Capture capture = draft_.capture;
    capture.note = choices.note;
    if (!choices.seed) {
        capture.seed.reset();
    } else if (capture.seed) {
        capture.seed->expectation = choices.expectation;
        if (!choices.assets) {
            capture.seed = withoutAssets(std::move(*capture.seed));
        }
    }
    capture.incident.reset();
    if (choices.screenshot) {
        const QImage& image = choices.assets ? screenshot_.whole : screenshot_.withoutAssets;
        std::string& png = encoded_[image.cacheKey()];
        if (QBuffer buffer; png.empty() && image.save(&buffer, "PNG")) {
            png = buffer.data().toStdString();
        }
        capture.screenshot = png;
    }
    return shareable(std::move(capture));
}

Result<Capture> CaptureWriter::writeTo(const QString& file, const Capture& capture,
                                       const CaptureChoices& choices) const {
    if (choices.streams && draft_.streams) {
        return draft_.streams->write(capture, {choices.seconds, choices.peerNames},
                                     file.toStdString());
    }
    SEEDSCOPE_CHECK(writeCapture(capture, file.toStdString()));
    return capture;
}

Result<WrittenCapture> CaptureWriter::write(const CaptureChoices& choices,
                                            const QString& otherFile) {
    QString file = otherFile.isEmpty() ? written_.file : otherFile;
    if (otherFile.isEmpty() && choices == choices_ && QFile::exists(file)) {
        return written_;
    }
    SEEDSCOPE_TRY(capture, compose(choices));
    const bool isFirst = file.isEmpty();
    if (isFirst) {
        Capture described = capture;
        described.incident = draft_.capture.incident;
        SEEDSCOPE_TRY(claimed, claimCaptureName(folder_, described));
        file = claimed;
    }
    Result<Capture> kept = writeTo(file, capture, choices);
    if (!kept) {
        if (isFirst) {
            QFile::remove(file);
        }
        return tl::unexpected(kept.error());
    }
    if (!written_.file.isEmpty() && QFileInfo(written_.file) != QFileInfo(file)) {
        QFile::remove(written_.file);
    }
    choices_ = choices;
    return written_ = {shareable(std::move(*kept)), file};
}

Result<void> CaptureWriter::discard() {
    if (QFile file(written_.file); file.exists() && !file.remove()) {
        return badInput("cannot remove {}: {}.", written_.file.toStdString(),
                        file.errorString().toStdString());
    }
    written_ = {};
    return {};
}

} // namespace seedscope

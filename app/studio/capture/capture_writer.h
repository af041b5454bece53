#pragma once

#include "app/studio/capture/draft.h"
#include "app/studio/capture/screenshot.h"

#include <QString>

namespace seedscope {

/// The user's say in a capture.
struct CaptureChoices {
    std::string note;
    std::string expectation;
    bool seed = true;
    bool assets = true;
    bool screenshot = true;
    bool streams = true;
    bool peerNames = true;
    double seconds = StreamChoices().seconds;

    friend bool operator==(const CaptureChoices&, const CaptureChoices&) = default;
};

/// A capture as its file holds it.
struct WrittenCapture {
    Capture capture;
    QString file;
};

/// Keeps one file in step with the user's choices. For one thread at a time, and not the UI's.
class CaptureWriter {
public:
    /// The file will be in `folder`, unless `write` is given another.
    CaptureWriter(CaptureDraft draft, Screenshot screenshot, QString folder);

    /// Writes nothing if nothing has changed. With `otherFile`, the capture moves there.
    Result<WrittenCapture> write(const CaptureChoices& choices, const QString& otherFile = {});

    Result<void> discard();

private:
    Result<Capture> compose(const CaptureChoices& choices);
    Result<Capture> writeTo(const QString& file, const Capture& capture,
                            const CaptureChoices& choices) const;

    CaptureDraft draft_;
    Screenshot screenshot_;
    std::map<qint64, std::string> encoded_; ///< By the image's cache key.
    QString folder_;
    WrittenCapture written_;
    CaptureChoices choices_; ///< Those of `written_`.
};

} // namespace seedscope

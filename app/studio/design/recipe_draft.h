#pragma once

#include "app/studio/design/document.h"

#include <QTimer>

namespace seedscope {

/// Keeps the document in the settings, so that it outlives the studio. Of a capture it keeps the
/// name, and reads the files from there again.
class RecipeDraft : public QObject {
public:
    /// What was on screen when the studio last ran, saved or not; else a good-looking example.
    static Document::State last();

    explicit RecipeDraft(const Document& document);
    ~RecipeDraft() override;

    /// Says so if the document, as `last` gave it, lacks files that a capture held for it.
    [[nodiscard]] QString loss() const;

private:
    void keep();

    const Document& document_;
    QTimer due_;
};

} // namespace seedscope

#pragma once

#include "genlib/core/artifact.h"

#include <QWidget>

class QBoxLayout;
class QPlainTextEdit;

namespace seedscope {

/// An artifact's first text layer, in letters small enough to fit. Hidden if it has none.
class TextView : public QWidget {
public:
    TextView();

    void setArtifact(const Artifact& artifact);

private:
    QBoxLayout* layout_;
    std::string title_;
    std::vector<std::string> lines_;
    QPlainTextEdit* text_ = nullptr;
};

} // namespace seedscope

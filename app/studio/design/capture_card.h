#pragma once

#include "app/studio/design/document.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace seedscope {

/// The note and the expectation of the capture that the document began from. Hidden without one.
class CaptureCard : public QFrame {
    Q_OBJECT

public:
    CaptureCard();

    void setDocument(const Document& document);

    /// Judges the expectation by the result on the canvas. A seed that failed has no metrics.
    void setResult(const Recipe& recipe, std::span<const double> metrics);

signals:
    void wantsCaptured();

private:
    QLabel* source_;
    QLabel* note_;
    QLabel* expectation_;
    QLabel* state_;
    QPushButton* back_;
    QString expected_;
};

} // namespace seedscope

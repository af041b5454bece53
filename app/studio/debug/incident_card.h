#pragma once

#include <QFrame>

class QLabel;

namespace seedscope {

struct Capture;

/// Why the capture that is open was made.
class IncidentCard : public QFrame {
    Q_OBJECT

public:
    IncidentCard();

    /// Null hides it.
    void setCapture(const Capture* capture);

signals:
    void wantsCaptured();

private:
    QLabel* source_;
    QLabel* note_;
    QLabel* facts_;
};

} // namespace seedscope

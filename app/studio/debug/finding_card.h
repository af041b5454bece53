#pragma once

#include "netdebug/diagnosis/finding.h"
#include "widgets/world/peer_look.h"

#include <QFrame>

class QLabel;

namespace seedscope {

class TimePlot;

/// One finding. The chosen one opens to its chart.
class FindingCard : public QFrame {
    Q_OBJECT

public:
    FindingCard();

    /// `look` is that of the finding's peer. `aside` is why it needs no attention, if it does not.
    void setFinding(const Finding& finding, PeerLook look, const QString& aside, bool chosen,
                    bool withFix);
    void setCursorTime(double t);

signals:
    void clicked(int number);
    void sought(double t);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showChart(const Evidence& evidence, PeerLook look);

    int number_ = 0;
    QLabel* title_;
    QLabel* value_;
    QLabel* summary_;
    QLabel* facts_;
    QLabel* fix_;
    TimePlot* chart_ = nullptr; ///< Made when first needed.
};

} // namespace seedscope

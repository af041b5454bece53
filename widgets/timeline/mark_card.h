#pragma once

#include "netdebug/protocol/messages.h"

#include <QFrame>

class QLabel;

namespace seedscope {

/// The text and picture of the mark at the cursor. Hidden with none.
class MarkCard : public QFrame {
    Q_OBJECT

public:
    MarkCard();

    void setMark(const std::shared_ptr<const protocol::Mark>& mark, const QString& caption);

private:
    std::shared_ptr<const protocol::Mark> mark_;
    QLabel* caption_;
    QLabel* text_;
    QLabel* picture_;
};

} // namespace seedscope

#pragma once

#include "genlib/core/random.h"

#include <QWidget>

class QLineEdit;

namespace seedscope {

/// The seed, typed or stepped.
class SeedBar : public QWidget {
    Q_OBJECT

public:
    SeedBar();

    void setSeed(Seed seed);

    /// Previous, next and random.
    [[nodiscard]] const QList<QAction*>& seedActions() const { return actions_; }

signals:
    void chosen(seedscope::Seed seed);

    /// A link was pasted where a seed goes. Hashing it to a seed would help nobody.
    void linkEntered(const QString& link);

private:
    void enterTyped();

    Seed seed_ = 0;
    QLineEdit* entry_;
    QList<QAction*> actions_;
};

} // namespace seedscope

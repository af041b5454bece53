#pragma once

#include <QFrame>

class QButtonGroup;

namespace seedscope {

/// A row of buttons of which one is on.
class Segments : public QFrame {
    Q_OBJECT

public:
    explicit Segments(const QStringList& titles = {});

    void addSegment(const QString& title, const QString& tip = {});

    [[nodiscard]] int current() const;

    /// Does not emit `chosen`. With -1, none is on.
    void setCurrent(int index);

signals:
    void chosen(int index);

private:
    QButtonGroup* buttons_;
};

} // namespace seedscope

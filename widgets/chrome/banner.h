#pragma once

#include <QFrame>

#include <functional>

class QLabel;
class QPushButton;
class QToolButton;

namespace seedscope {

/// Says what went wrong without stopping the user, as a dialog would. Hidden until it has to.
class Banner : public QFrame {
    Q_OBJECT

public:
    enum class Kind { Warning, Error };

    /// A button that puts the matter right.
    struct Remedy {
        QString title;
        std::function<void()> run;
    };

    Banner();

    void say(Kind kind, const QString& text, Remedy remedy = {});

    /// Empty while it is hidden.
    [[nodiscard]] QString text() const;

private:
    QToolButton* sign_;
    QLabel* text_;
    QPushButton* button_;
    std::function<void()> remedy_;
};

} // namespace seedscope

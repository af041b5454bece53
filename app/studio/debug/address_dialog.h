#pragma once

#include "netdebug/link/access.h"

#include <QDialog>

#include <functional>

class QLabel;
class QLineEdit;

namespace seedscope {

/// Asks for an address and who may connect. What does not work stays in its field, with the
/// reason under it. Nothing in it is stored.
class AddressDialog : public QDialog {
    Q_OBJECT

public:
    enum class Purpose { Attach, Listen };
    using Use = std::function<Result<void>(const QString& address, const Access& access)>;

    AddressDialog(Purpose purpose, Use use, QWidget* parent);

    /// Opens with the access that holds now.
    void ask(const Access& access);

private:
    void submit();

    Use use_;
    QLineEdit* address_;
    QLineEdit* token_;
    QLineEdit* origins_;
    QLabel* trouble_;
};

/// `Access::fromOptions` for Qt's text.
Result<Access> accessFrom(const QString& token, const QStringList& origins);

} // namespace seedscope

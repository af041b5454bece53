#pragma once

#include "genlib/core/result.h"

#include <QDialog>

#include <functional>

namespace seedscope {

/// Asks for an address. One that does not work stays in the field, with the reason under it.
class AddressDialog : public QDialog {
public:
    using Use = std::function<Result<void>(const QString& address)>;

    AddressDialog(const QString& verb, const QString& explanation, Use use, QWidget* parent);
};

} // namespace seedscope

#include "app/studio/debug/address_dialog.h"

#include "netdebug/link/peer_address.h"
#include "netdebug/protocol/messages.h"
#include "widgets/chrome/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace seedscope {

AddressDialog::AddressDialog(const QString& verb, const QString& explanation, Use use,
                             QWidget* parent)
    : QDialog(parent) {
    constexpr int textWidth = 400;
    setWindowTitle(verb);
    auto* field =
        new QLineEdit(QString::fromStdString(PeerAddress{.port = protocol::defaultPort}.text()));
    field->setAccessibleName(tr("Address"));
    field->selectAll();
    QLabel* about = plainLabel(explanation, "muted");
    QLabel* trouble = plainLabel({}, "error");
    for (QLabel* label : {about, trouble}) {
        label->setWordWrap(true);
        label->setFixedWidth(textWidth);
    }
    auto* cancel = new QPushButton(tr("Cancel"));
    auto* go = new QPushButton(verb);
    setRole(go, "primary");

    QBoxLayout* buttons = row(nullptr, 8);
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(go);
    QBoxLayout* layout = column(this, 12);
    layout->setContentsMargins(18, 18, 18, 16);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addWidget(about);
    layout->addWidget(field);
    layout->addWidget(trouble);
    layout->addLayout(buttons);
    trouble->hide();
    go->setDefault(true);

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(go, &QPushButton::clicked, this, [=, this, use = std::move(use)] {
        const Result<void> outcome = use(field->text());
        setRole(field, outcome ? "" : "error");
        trouble->setText(outcome ? "" : QString::fromStdString(outcome.error().message) + '.');
        trouble->setVisible(!outcome);
        if (outcome) {
            accept();
        }
    });
}

} // namespace seedscope

#include "app/studio/debug/address_dialog.h"

#include "app/studio/debug/form.h"
#include "netdebug/protocol/messages.h"
#include "widgets/chrome/controls.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace seedscope {

AddressDialog::AddressDialog(Purpose purpose, Use use, QWidget* parent)
    : QDialog(parent), use_(std::move(use)),
      address_(
          new QLineEdit(QString::fromStdString(PeerAddress{.port = protocol::defaultPort}.text()))),
      token_(new QLineEdit), origins_(new QLineEdit(this)) {
    const bool listens = purpose == Purpose::Listen;
    Form form(*this, listens ? tr("Listen") : tr("Attach"),
              listens ? tr("Your game's probes dial this address, or the next port over WebSocket. "
                           "To let in a phone or another computer, name one of this computer's "
                           "other addresses, and a token.")
                      : tr("Where your game's probe listens: a port on this computer, or "
                           "HOST:PORT. The studio keeps dialling until the game is there."));
    form.addField("address", tr("Address"), address_);
    form.addField("token", tr("Token"), token_);
    token_->setEchoMode(QLineEdit::Password);
    token_->setPlaceholderText(tr("Needed beyond this computer. Never stored."));
    if (listens) {
        form.addField("origins", tr("Web pages"), origins_);
        origins_->setPlaceholderText(tr("Beside local ones, such as https://example.com"));
    }
    origins_->setVisible(listens);
    trouble_ = form.addTrouble();
    connect(form.addButtons(windowTitle()), &QPushButton::clicked, this, &AddressDialog::submit);
}

void AddressDialog::ask(const Access& access) {
    QStringList origins;
    for (const std::string& origin : access.origins) {
        origins << QString::fromStdString(origin);
    }
    token_->setText(QString::fromStdString(access.token));
    origins_->setText(origins.join(' '));
    address_->selectAll();
    address_->setFocus();
    open();
}

void AddressDialog::submit() {
    const Result<void> outcome =
        accessFrom(token_->text(),
                   origins_->text().replace(',', ' ').split(' ', Qt::SkipEmptyParts))
            .and_then([this](const Access& access) { return use_(address_->text(), access); });
    showOutcome(*trouble_, outcome);
    if (outcome) {
        accept();
    }
}

Result<Access> accessFrom(const QString& token, const QStringList& origins) {
    std::vector<std::string> pages;
    for (const QString& origin : origins) {
        pages.push_back(origin.toStdString());
    }
    return Access::fromOptions(token.toStdString(), std::move(pages));
}

} // namespace seedscope

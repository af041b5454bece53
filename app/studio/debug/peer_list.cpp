#include "app/studio/debug/peer_list.h"

#include "widgets/chrome/controls.h"
#include "widgets/theme/icons.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace seedscope {
namespace {

constexpr int markWidth = 22;

} // namespace

class PeerList::Card : public QWidget {
public:
    Card() {
        QFont bold = title_->font();
        bold.setWeight(QFont::DemiBold);
        title_->setFont(bold);
        title_->setWordWrap(false);
        problems_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        setRole(close_, "tight");
        close_->setIcon(themedIcon("close", &Theme::muted));
        close_->setIconSize({13, 13});
        // A copy, since closing may change the card.
        connect(close_, &QToolButton::clicked, this, [this] { std::function(card_.close)(); });

        QBoxLayout* heading = row(nullptr, 6);
        heading->addWidget(title_, 1);
        heading->addWidget(state_);
        heading->addWidget(close_);
        QBoxLayout* layout = column(this, 2);
        layout->setContentsMargins(markWidth, 0, 0, 0);
        layout->addLayout(heading);
        for (QLabel* label : {lag_, details_, problems_}) {
            layout->addWidget(label);
        }
    }

    void setCard(PeerCard card) {
        if (card.look != card_.look) {
            update();
        }
        card_ = std::move(card);
        setObjectName(card_.id);
        setToolTip(card_.tip.isEmpty() ? QString() : plainTip(card_.tip));
        for (const auto& [label, text] : {std::pair{title_, card_.title},
                                          {state_, card_.state},
                                          {lag_, card_.lag},
                                          {details_, card_.details},
                                          {problems_, card_.problems}}) {
            label->setText(text);
            label->setVisible(!text.isEmpty());
        }
        close_->setVisible(card_.close != nullptr);
        close_->setToolTip(card_.closeTip);
        close_->setAccessibleName(card_.closeTip);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const QPoint centre(7, title_->geometry().center().y() + 1);
        if (card_.look) {
            card_.look->draw(painter, centre, 12);
        } else {
            themedIcon(card_.id == "listener" ? "listen" : "plug", &Theme::muted)
                .paint(&painter, QRect(centre - QPoint(7, 7), QSize(14, 14)));
        }
    }

private:
    PeerCard card_;
    QLabel* title_ = confinedLabel("");
    QLabel* state_ = plainLabel({}, "small");
    QLabel* lag_ = confinedLabel("");
    QLabel* details_ = confinedLabel("small");
    QLabel* problems_ = confinedLabel("error");
    QToolButton* close_ = new QToolButton;
};

PeerList::PeerList() : layout_(column(this, 12)) {}

void PeerList::setCards(std::vector<PeerCard> cards) {
    for (; cards_.size() > cards.size(); cards_.pop_back()) {
        delete cards_.back();
    }
    while (cards_.size() < cards.size()) {
        layout_->addWidget(cards_.emplace_back(new Card));
        cards_.back()->show();
    }
    for (std::size_t i = 0; i < cards.size(); ++i) {
        cards_[i]->setCard(std::move(cards[i]));
    }
}

} // namespace seedscope

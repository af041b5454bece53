#pragma once

#include "app/studio/debug/peer_cards.h"

#include <QWidget>

class QBoxLayout;

namespace seedscope {

class PeerList : public QWidget {
public:
    PeerList();

    /// Each card's widget has the card's id as its object name.
    void setCards(std::vector<PeerCard> cards);

private:
    class Card;

    QBoxLayout* layout_;
    std::vector<Card*> cards_;
};

} // namespace seedscope

#pragma once

#include "widgets/world/hit.h"

#include <QWidget>

class QLabel;

namespace seedscope {

class FieldTable;
class HitModel;
class Table;

/// Every hit that a client claimed, above a review of the selected one.
class HitPane : public QWidget {
    Q_OBJECT

public:
    HitPane();

    /// From `hitsIn`, a few times a second at most. `timeText` words a time of the server's as
    /// the timeline does; with none, it is given in seconds.
    void showHits(std::vector<ClaimedHit> hits, std::function<QString(double)> timeText = {});

    /// Selects and reviews it, or none. Does not emit `hitChosen`.
    void select(std::optional<ClaimedHit> hit);

signals:
    /// Go to `hit.review.t`, and hand the hit to the canvas.
    void hitChosen(const seedscope::ClaimedHit& hit);

private:
    void showSelection();

    HitModel* model_;
    Table* list_;
    QLabel* count_;
    QLabel* verdict_;
    QLabel* story_;
    FieldTable* numbers_;
    std::optional<ClaimedHit> selected_;
};

} // namespace seedscope

#include "widgets/inspect/inspector.h"

#include "widgets/chrome/controls.h"
#include "widgets/inspect/field_table.h"
#include "widgets/world/differences.h"
#include "widgets/world/scene_facts.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QLabel>
#include <QToolButton>

#include <numeric>
#include <ranges>

namespace seedscope {

Inspector::Inspector()
    : heading_(new QWidget), title_(plainLabel({}, "strong")), view_(plainLabel({}, "small")),
      table_(new FieldTable("fields")) {
    title_->setObjectName("fields.title");
    title_->setMinimumWidth(1);
    QAction* copy = makeAction(this, {"fields.copy", tr("Copy all fields"), "duplicate"}, [this] {
        QApplication::clipboard()->setText(title_->text() + table_->wholeText());
    });
    QBoxLayout* words = row(heading_, 8);
    words->setContentsMargins(8, 6, 6, 0);
    words->addWidget(title_, 1);
    words->addWidget(view_);
    words->addWidget(toolButton(copy));
    QBoxLayout* layout = column(this, 0);
    layout->addWidget(heading_);
    layout->addWidget(table_, 1);
    refresh();
}

void Inspector::showScene(ScenePointer scene) {
    scene_ = std::move(scene);
    refresh();
}

void Inspector::select(std::optional<EntityKey> key) {
    if (std::exchange(selected_, key) != key) {
        title_->clear();
        differing_.clear();
        table_->clearSelection();
        refresh();
    }
}

/// Of many clients only the first are in sight, so those that differ go there.
std::vector<std::size_t> Inspector::columns() const {
    constexpr std::size_t inSight = 3;
    std::vector<std::size_t> places(scene_->peers.size());
    std::iota(places.begin(), places.end(), 0);
    if (places.size() > inSight) {
        std::ranges::stable_sort(places | std::views::drop(1), {}, [this](std::size_t place) {
            return std::ranges::find(differing_, scene_->peers[place].look);
        });
    }
    return places;
}

void Inspector::refresh() {
    std::vector<FieldRow> rows;
    if (const Sighting* entity = selected_ ? scene_->find(*selected_) : nullptr) {
        const QString title = titleOf(*entity->traits);
        title_->setText(entity->traits->kind.empty() ? tr("Entity %1").arg(title) : title);
        rows = fieldsOf(*scene_, *selected_);
        for (const PeerSightings& peer : scene_->peers) {
            if (differenceOf(peer, peer.find(*selected_), scene_->onServer(*selected_),
                             scene_->tolerance) != Difference::None &&
                std::ranges::count(differing_, peer.look) == 0) {
                differing_.push_back(peer.look);
            }
        }
    }
    heading_->setVisible(!title_->text().isEmpty());
    view_->setText(scene_->view == TimeView::LagAligned ? tr("Lag-aligned") : tr("Same instant"));
    table_->setPlaceholder(selected_ ? tr("No peer has this entity at this moment.")
                                     : tr("Click an entity, in the table or on the canvas, to "
                                          "compare its fields on the server and each client."));
    std::vector<FieldTable::Heading> headings;
    std::vector<FieldRow> arranged = rows;
    for (const std::size_t place : columns()) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            arranged[row].values[headings.size()] = rows[row].values[place];
        }
        headings.push_back({scene_->peers[place].label, scene_->peers[place].look});
    }
    table_->showFields(std::move(headings), std::move(arranged));
}

} // namespace seedscope

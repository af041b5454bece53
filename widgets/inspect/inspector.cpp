#include "widgets/inspect/inspector.h"

#include "widgets/chrome/controls.h"
#include "widgets/inspect/field_table.h"
#include "widgets/world/scene_facts.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QLabel>
#include <QToolButton>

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
        table_->clearSelection();
        refresh();
    }
}

void Inspector::refresh() {
    if (const Sighting* entity = selected_ ? scene_->find(*selected_) : nullptr) {
        title_->setText(titleOf(*entity->traits));
    }
    heading_->setVisible(!title_->text().isEmpty());
    view_->setText(scene_->view == TimeView::LagAligned ? tr("Lag-aligned") : tr("Same instant"));
    std::vector<FieldTable::Heading> headings;
    headings.reserve(scene_->peers.size());
    for (const PeerSightings& peer : scene_->peers) {
        headings.push_back({peer.label, peer.look});
    }
    table_->setPlaceholder(selected_ ? tr("No peer has this entity at this moment.")
                                     : tr("Click an entity, in the table or on the canvas, to "
                                          "compare its fields on the server and each client."));
    table_->showFields(std::move(headings),
                       selected_ ? fieldsOf(*scene_, *selected_) : std::vector<FieldRow>());
}

} // namespace seedscope

#include "app/studio/debug/entity_pane.h"

#include "widgets/chrome/controls.h"
#include "widgets/inspect/entity_table.h"
#include "widgets/inspect/inspector.h"

#include <QBoxLayout>
#include <QSplitter>

namespace seedscope {
namespace {

constexpr std::chrono::milliseconds restInterval(150);

} // namespace

EntityPane::EntityPane() : table_(new EntityTable), inspector_(new Inspector) {
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(table_);
    splitter->addWidget(inspector_);
    splitter->setSizes({4'000, 6'000});
    row(this)->addWidget(splitter);

    connect(table_, &EntityTable::chosen, this, [this](EntityKey key) {
        select(key);
        emit entityChosen(key);
    });
    connect(table_, &EntityTable::activated, this, &EntityPane::followWanted);
    rest_.setSingleShot(true);
    rest_.setInterval(restInterval);
    rest_.callOnTimeout(this, &EntityPane::refresh);
}

void EntityPane::showScene(const ScenePointer& scene) {
    waiting_ = scene;
    if (!rest_.isActive()) {
        refresh();
    }
}

void EntityPane::select(std::optional<EntityKey> key) {
    table_->select(key);
    inspector_->select(key);
}

void EntityPane::showEvent(QShowEvent*) {
    refresh();
}

void EntityPane::refresh() {
    if (waiting_ && isVisible()) {
        table_->showScene(waiting_);
        inspector_->showScene(std::exchange(waiting_, nullptr));
        rest_.start();
    }
}

} // namespace seedscope

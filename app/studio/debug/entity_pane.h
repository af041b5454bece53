#pragma once

#include "widgets/world/scene.h"

#include <QTimer>
#include <QWidget>

namespace seedscope {

class EntityTable;
class Inspector;

/// The entities of one moment in a table, above the selected one's fields on every peer.
class EntityPane : public QWidget {
    Q_OBJECT

public:
    EntityPane();

    /// Cheap to call on every frame: numbers change a few times a second, so that they can be
    /// read, and not at all while the pane is hidden.
    void showScene(const ScenePointer& scene);

    /// Does not emit `entityChosen`.
    void select(std::optional<EntityKey> key);

signals:
    void entityChosen(std::optional<seedscope::EntityKey> key);
    /// By a double click or Enter on a row.
    void followWanted(seedscope::EntityKey key);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    EntityTable* table_;
    Inspector* inspector_;
    ScenePointer waiting_; ///< Not shown yet.
    QTimer rest_;
};

} // namespace seedscope

#pragma once

#include "widgets/world/scene.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace seedscope {

class EntityModel;
class Table;

/// A scene's entities under a filter. The selection is an entity, wherever its row goes.
class EntityTable : public QWidget {
    Q_OBJECT

public:
    EntityTable();

    void showScene(ScenePointer scene);

    /// Scrolls to it. Does not emit `chosen`.
    void select(std::optional<EntityKey> key);

signals:
    void chosen(seedscope::EntityKey key);
    void activated(seedscope::EntityKey key);

private:
    void arrangeColumns();
    void noteSelection();
    void restoreSelection();
    void showCounts();

    EntityModel* model_;
    Table* table_;
    QLineEdit* filter_;
    QCheckBox* differing_;
    QLabel* count_;
    int idWidth_ = 52;
    std::optional<EntityKey> selected_;
    std::optional<int> line_; ///< Of the selected row on screen, to keep through a refill.
};

} // namespace seedscope

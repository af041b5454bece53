#pragma once

#include "widgets/world/scene.h"

#include <QWidget>

class QLabel;

namespace seedscope {

class FieldTable;

/// One entity on the server and on each client, field by field.
class Inspector : public QWidget {
    Q_OBJECT

public:
    Inspector();

    void showScene(ScenePointer scene);
    void select(std::optional<EntityKey> key);

private:
    void refresh();

    /// The places of the scene's peers, in the order of their columns.
    [[nodiscard]] std::vector<std::size_t> columns() const;

    QWidget* heading_;
    QLabel* title_;
    QLabel* view_;
    FieldTable* table_;
    ScenePointer scene_ = std::make_shared<const Scene>();
    std::optional<EntityKey> selected_;
    /// The clients on which it has differed since it was selected, as they began to.
    std::vector<PeerLook> differing_;
};

} // namespace seedscope

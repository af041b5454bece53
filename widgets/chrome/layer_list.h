#pragma once

#include "widgets/render/legend.h"

#include <QWidget>

class QBoxLayout;

namespace seedscope {

struct LayerRow {
    QString id;
    QString title;
    bool shown = true;
    std::vector<LegendEntry> legend; ///< One entry with no name goes beside the title.

    friend bool operator==(const LayerRow&, const LayerRow&) = default;
};

/// A switch for each layer, with its legend while it is on.
class LayerList : public QWidget {
    Q_OBJECT

public:
    LayerList();

    /// Cheap when nothing has changed. Each switch has the object name `layer.ID`.
    void setRows(std::vector<LayerRow> rows);

signals:
    void toggled(const QString& id, bool shown);

private:
    QWidget* widgetFor(std::size_t index);

    QBoxLayout* layout_;
    std::vector<LayerRow> rows_;
};

} // namespace seedscope

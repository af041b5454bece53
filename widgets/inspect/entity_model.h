#pragma once

#include "widgets/inspect/table.h"
#include "widgets/world/differences.h"

namespace seedscope {

/// A row for each entity that any peer of a scene has, filtered and sorted.
class EntityModel : public LiveModel {
    Q_OBJECT

public:
    enum Column { IdColumn, KindColumn, ModeColumn, ErrorColumn, PeersColumn, ColumnCount };

    void setScene(ScenePointer scene);

    /// Each word has to be in the entity's id, kind or mode.
    void setFilter(const QString& words, bool onlyDiffering);

    void sort(int column, Qt::SortOrder order) override;

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] EntityKey keyAt(int row) const { return rows_[row].key; }
    [[nodiscard]] QString longestId() const;
    /// -1 if it has no row.
    [[nodiscard]] int rowOf(std::optional<EntityKey> key) const;
    /// Of each peer of the scene.
    [[nodiscard]] std::vector<Standing> standingsAt(int row) const;

    /// Both before filtering.
    [[nodiscard]] int total() const { return total_; }
    [[nodiscard]] int differing() const { return differing_; }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;

signals:
    void aboutToRefill();
    void refilled();

private:
    struct Row {
        EntityKey key = 0;
        const Traits* traits = nullptr; ///< Of the first peer that has it.
        const std::string* kind = nullptr;
        double error = -1; ///< The largest on any client, if there is one.
        int peers = 0;     ///< How many have it.
        bool predicted = false;
        Difference difference = Difference::None; ///< The most telling on any client.

        [[nodiscard]] bool differs() const { return difference != Difference::None; }
    };

    void refill();
    [[nodiscard]] std::vector<Row> allRows() const;
    void filter(std::vector<Row>& rows) const;
    void order(std::vector<Row>& rows) const;
    [[nodiscard]] QString textAt(int row, int column) const;

    ScenePointer scene_ = std::make_shared<const Scene>();
    ScenePointer shown_; ///< Keeps what `rows_` point into.
    std::vector<Row> rows_;
    QStringList words_;
    bool onlyDiffering_ = false;
    int sortColumn_ = IdColumn;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
    int total_ = 0;
    int differing_ = 0;
};

} // namespace seedscope

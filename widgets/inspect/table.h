#pragma once

#include "widgets/world/peer_look.h"

#include <QAbstractTableModel>
#include <QIcon>
#include <QStyledItemDelegate>
#include <QTableView>

namespace seedscope {

/// A model whose rows all change at once, often, without resetting its view.
class LiveModel : public QAbstractTableModel {
public:
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : rows_;
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : columns_;
    }

protected:
    /// Calls `change` at the point where the view can take the new size.
    void replace(int rows, int columns, const std::function<void()>& change);

private:
    int rows_ = 0;
    int columns_ = 0;
};

/// Keeps a cell's colour while it is selected.
class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    /// False for a lone number, which Qt would break after its decimal point.
    static bool mayWrap(const QString& text) { return text.count(' ') > 1 || text.contains(", "); }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;
};

/// A quiet, read-only table that says `placeholder` while it has no rows.
class Table : public QTableView {
    Q_OBJECT

public:
    static constexpr int rowHeight = 24;

    /// Takes the model over.
    Table(LiveModel* model, const QString& name);

    void setPlaceholder(const QString& text);

    /// Makes it the current row without scrolling, or with -1 none.
    void markRow(int row);

    /// Those cells with tabs between them, a row to a line, each as its `Qt::EditRole`.
    [[nodiscard]] static QString textOf(QModelIndexList cells);

signals:
    /// The user went to that row, or clicked it again.
    void rowChosen(int row);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void copySelection() const;
    void reportMoveFrom(int row);

    QString placeholder_;
};

/// The peer's mark, in the current theme.
QIcon iconOf(const PeerLook& look);

QFont tableFont(bool bold = false, bool italic = false);

} // namespace seedscope

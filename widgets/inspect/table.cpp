#include "widgets/inspect/table.h"

#include "widgets/chrome/controls.h"
#include "widgets/theme/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

namespace seedscope {

void LiveModel::replace(int rows, int columns, const std::function<void()>& change) {
    if (rows < rows_) {
        beginRemoveRows({}, rows, rows_ - 1);
        rows_ = rows;
        endRemoveRows();
    }
    if (columns < columns_) {
        beginRemoveColumns({}, columns, columns_ - 1);
        columns_ = columns;
        endRemoveColumns();
    }
    change();
    if (columns > columns_) {
        beginInsertColumns({}, columns_, columns - 1);
        columns_ = columns;
        endInsertColumns();
    }
    if (rows > rows_) {
        beginInsertRows({}, rows_, rows - 1);
        rows_ = rows;
        endInsertRows();
    }
    if (rows > 0 && columns > 0) {
        emit dataChanged(index(0, 0), index(rows - 1, columns - 1));
    }
}

void CellDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const {
    QStyledItemDelegate::initStyleOption(option, index);
    option->palette.setBrush(QPalette::HighlightedText, option->palette.text());
    if (!mayWrap(option->text)) {
        option->features.setFlag(QStyleOptionViewItem::WrapText, false);
    }
}

Table::Table(LiveModel* model, const QString& name) {
    model->setParent(this);
    setModel(model);
    setObjectName(name);
    setRole(this, "table");
    setFont(tableFont());
    setItemDelegate(new CellDelegate(this));
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setCornerButtonEnabled(false);
    setEditTriggers(NoEditTriggers);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setIconSize({16, 16});
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
    horizontalHeader()->setMinimumSectionSize(48);
    verticalHeader()->hide();
    verticalHeader()->setHighlightSections(false);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(rowHeight);
    verticalHeader()->setDefaultSectionSize(rowHeight);
}

void Table::setPlaceholder(const QString& text) {
    if (std::exchange(placeholder_, text) != text) {
        viewport()->update();
    }
}

void Table::markRow(int row) {
    setAutoScroll(false);
    selectionModel()->setCurrentIndex(model()->index(row, 0), QItemSelectionModel::ClearAndSelect |
                                                                  QItemSelectionModel::Rows);
    if (row < 0) {
        clearSelection();
    }
    setAutoScroll(true);
}

QString Table::textOf(QModelIndexList cells) {
    std::ranges::sort(cells, std::less<>());
    QString text;
    for (qsizetype i = 0; i < cells.size(); ++i) {
        if (i > 0) {
            text += cells[i].row() == cells[i - 1].row() ? '\t' : '\n';
        }
        text += cells[i].data(Qt::EditRole).toString();
    }
    return text;
}

void Table::copySelection() const {
    if (selectionModel()->hasSelection()) {
        QApplication::clipboard()->setText(textOf(selectedIndexes()));
    }
}

void Table::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model()->rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(theme().muted);
        painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0),
                         Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
    }
}

void Table::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copySelection();
        return;
    }
    const int before = currentIndex().row();
    QTableView::keyPressEvent(event);
    reportMoveFrom(before);
}

void Table::mouseMoveEvent(QMouseEvent* event) {
    const int before = currentIndex().row();
    QTableView::mouseMoveEvent(event);
    reportMoveFrom(before);
}

/// Only the user's own moves count: the current row also moves when rows come and go.
void Table::reportMoveFrom(int row) {
    if (currentIndex().isValid() && currentIndex().row() != row) {
        emit rowChosen(currentIndex().row());
    }
}

void Table::mousePressEvent(QMouseEvent* event) {
    QTableView::mousePressEvent(event);
    if (const QModelIndex cell = indexAt(event->position().toPoint()); cell.isValid()) {
        emit rowChosen(cell.row());
    }
}

void Table::contextMenuEvent(QContextMenuEvent* event) {
    if (selectionModel()->hasSelection()) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction(tr("Copy"), QKeySequence::Copy, this, &Table::copySelection);
        menu->popup(event->globalPos());
    }
}

QIcon iconOf(const PeerLook& look) {
    constexpr int size = 48;
    QPixmap picture(size, size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    look.draw(painter, QRectF(picture.rect()).center(), size * 0.66);
    painter.end();
    return picture;
}

QFont tableFont(bool bold, bool italic) {
    QFont font = QApplication::font();
    font.setPixelSize(12);
    font.setWeight(bold ? QFont::DemiBold : QFont::Normal);
    font.setItalic(italic);
    return font;
}

} // namespace seedscope

#include "widgets/inspect/field_table.h"

#include "widgets/chrome/controls.h"
#include "widgets/theme/theme.h"

#include <QHeaderView>

namespace seedscope {
namespace {

constexpr int namesWidth = 86;
constexpr int narrowestColumn = 87;
constexpr int mostFittedRows = 100;
/// A prop may be a whole line of JSON, which is copied whole but not laid out whole.
constexpr qsizetype longestTip = 600;

} // namespace

class FieldModel : public LiveModel {
public:
    void show(std::vector<FieldTable::Heading> headings, std::vector<FieldRow> rows) {
        replace(static_cast<int>(rows.size()), static_cast<int>(headings.size()), [&] {
            headings_ = std::move(headings);
            fields_ = std::move(rows);
        });
        if (rowCount() > 0) {
            emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
            emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
        }
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const auto& [text, differs, between] = fields_[index.row()].values[index.column()];
        switch (role) {
        case Qt::DisplayRole:
            return QString(differs ? "≠ " : "") + shortText(text.left(longestTip).toStdString());
        case Qt::EditRole:
            return text;
        case Qt::ToolTipRole:
            return text.isEmpty()
                       ? QString()
                       : plainTip(text.left(longestTip) +
                                  (differs ? tr("\nDiffers from the server.") : "") +
                                  (between ? tr("\nBetween two frames, so not as sent.") : ""));
        case Qt::FontRole:
            return tableFont(differs, between);
        case Qt::ForegroundRole:
            return differs ? theme().warning : theme().text;
        default:
            return {};
        }
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override {
        const bool ofPeer = orientation == Qt::Horizontal;
        if (section >= (ofPeer ? columnCount() : rowCount())) {
            return {};
        }
        const QString& name = ofPeer ? headings_[section].name : fields_[section].name;
        switch (role) {
        case Qt::DisplayRole:
            return name;
        case Qt::ToolTipRole:
            return plainTip(name);
        case Qt::DecorationRole:
            return ofPeer ? iconOf(headings_[section].look) : QVariant();
        default:
            return {};
        }
    }

private:
    std::vector<FieldTable::Heading> headings_;
    std::vector<FieldRow> fields_;
};

FieldTable::FieldTable(const QString& name)
    : Table(new FieldModel, name), fields_(static_cast<FieldModel*>(model())) {
    setSelectionBehavior(SelectItems);
    setSelectionMode(ContiguousSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setWordWrap(true);
    verticalHeader()->setFixedWidth(namesWidth);
    verticalHeader()->setTextElideMode(Qt::ElideRight);
}

void FieldTable::showFields(std::vector<Heading> headings, std::vector<FieldRow> rows) {
    const int columns = fields_->columnCount();
    verticalHeader()->setVisible(!rows.empty());
    horizontalHeader()->setVisible(!rows.empty());
    if (rows.empty()) {
        headings.clear();
    }
    fields_->show(std::move(headings), std::move(rows));
    if (fields_->columnCount() != columns) {
        shareWidth();
    }
    fitRows();
}

void FieldTable::resizeEvent(QResizeEvent* event) {
    Table::resizeEvent(event);
    shareWidth();
    fitRows();
}

/// Shapes and vectors take the lines that they need, since their last number matters too.
void FieldTable::fitRows() {
    constexpr int mostLines = 4;
    constexpr int padding = 16;
    const QFontMetrics plain(tableFont());
    const QFontMetrics bold(tableFont(true));
    for (int row = 0; row < std::min(fields_->rowCount(), mostFittedRows); ++row) {
        int height = 0;
        for (int column = 0; column < fields_->columnCount(); ++column) {
            const QString text = fields_->index(row, column).data().toString();
            if (CellDelegate::mayWrap(text)) {
                const QFontMetrics& metrics = text.startsWith(u'≠') ? bold : plain;
                height = std::max(height, metrics
                                              .boundingRect(0, 0, columnWidth(column) - padding, 0,
                                                            Qt::TextWordWrap, text)
                                              .height());
            }
        }
        setRowHeight(row, rowHeight + std::clamp(height - plain.height(), 0,
                                                 (mostLines - 1) * plain.lineSpacing()));
    }
}

void FieldTable::shareWidth() {
    const int columns = fields_->columnCount();
    for (int column = 0; column < columns; ++column) {
        setColumnWidth(column, std::max(narrowestColumn, viewport()->width() / columns));
    }
}

QString FieldTable::wholeText() const {
    const auto heading = [this](int section, Qt::Orientation orientation) {
        return fields_->headerData(section, orientation, Qt::DisplayRole).toString();
    };
    QString text;
    for (int column = 0; column < fields_->columnCount(); ++column) {
        text += '\t' + heading(column, Qt::Horizontal);
    }
    for (int row = 0; row < fields_->rowCount(); ++row) {
        text += '\n' + heading(row, Qt::Vertical);
        for (int column = 0; column < fields_->columnCount(); ++column) {
            text += '\t' + fields_->index(row, column).data(Qt::EditRole).toString();
        }
    }
    return text + '\n';
}

} // namespace seedscope

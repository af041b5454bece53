#include "app/studio/capture/capture_rows.h"

#include "app/studio/capture/capture_list.h"
#include "widgets/theme/icons.h"

#include <QPainter>
#include <QSortFilterProxyModel>
#include <QStyledItemDelegate>

namespace seedscope {
namespace {

constexpr QSize thumbnailSize = {104, 65};
constexpr int margin = 8;

class CaptureDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
        return thumbnailSize + QSize(0, 2 * margin);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, theme().field);
            painter->fillRect(QRect(option.rect.topLeft(), QSize(2, option.rect.height())),
                              theme().accent);
        }
        const QRect inner = option.rect.adjusted(2 * margin, margin, -2 * margin, -margin);
        const bool isUnreadable = index.data(CaptureList::IsUnreadableRole).toBool();
        paintThumbnail(*painter, {inner.topLeft(), thumbnailSize}, index, isUnreadable);

        QRect text = inner.adjusted(thumbnailSize.width() + 14, 3, 0, 0);
        text.setRight(text.right() - paintStanding(*painter, inner, index));
        const auto write = [&](int role, const QColor& colour, int pixels, QFont::Weight weight) {
            QFont font = option.font;
            font.setPixelSize(pixels);
            font.setWeight(weight);
            painter->setFont(font);
            painter->setPen(colour);
            painter->drawText(text, Qt::TextSingleLine,
                              QFontMetrics(font).elidedText(index.data(role).toString(),
                                                            Qt::ElideRight, text.width()));
            text.translate(0, 21);
        };
        write(Qt::DisplayRole, theme().text, 13, QFont::DemiBold);
        write(CaptureList::SubjectRole, isUnreadable ? theme().danger : theme().text, 12,
              QFont::Normal);
        write(CaptureList::WhenRole, theme().muted, 11, QFont::Normal);
        painter->restore();
    }

private:
    static void paintThumbnail(QPainter& painter, QRect frame, const QModelIndex& index,
                               bool isUnreadable) {
        painter.fillRect(frame, theme().canvas);
        const QVariant fetched = index.data(CaptureList::ThumbnailRole);
        const auto image = fetched.value<QImage>();
        QRect area({}, image.isNull() ? QSize(22, 22)
                                      : image.size().scaled(frame.size(), Qt::KeepAspectRatio));
        area.moveCenter(frame.center());
        if (!image.isNull()) {
            painter.drawImage(area, image);
        } else if (fetched.isValid()) {
            themedIcon(isUnreadable ? "error" : "graphs", &Theme::faint).paint(&painter, area);
        }
    }

    /// Gives the width that it took.
    static int paintStanding(QPainter& painter, QRect row, const QModelIndex& index) {
        const QString standing = index.data(CaptureList::StandingRole).toString();
        if (standing.isEmpty()) {
            return 0;
        }
        QRectF pill(0, 0, painter.fontMetrics().horizontalAdvance(standing) + 2 * margin + 4, 22);
        pill.moveTopRight({row.right() + 0.5, row.center().y() - 10.5});
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(index.data(CaptureList::IsSetbackRole).toBool() ? theme().danger
                       : standing == "same"                            ? theme().good
                                                                       : theme().muted);
        painter.drawRoundedRect(pill, 11, 11);
        painter.drawText(pill, Qt::AlignCenter, standing);
        return static_cast<int>(pill.width()) + margin;
    }
};

} // namespace

CaptureRows::CaptureRows(CaptureList& list) : list_(list), found_(new QSortFilterProxyModel(this)) {
    setObjectName("captures.list");
    setAccessibleName(tr("Captures"));
    found_->setSourceModel(&list);
    found_->setFilterRole(CaptureList::WordsRole);
    found_->setSortRole(CaptureList::OrderRole);
    found_->sort(0, Qt::DescendingOrder);
    setModel(found_);
    // Painting asks for the next, also if this one has been scrolled out of view.
    connect(&list, &CaptureList::thumbnailFetched, viewport(), qOverload<>(&QWidget::update));
    setItemDelegate(new CaptureDelegate(this));
    setUniformItemSizes(true);
    setEditTriggers(NoEditTriggers);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
}

void CaptureRows::search(const QString& words) {
    QString pattern = "^";
    for (const QString& word : words.simplified().split(' ', Qt::SkipEmptyParts)) {
        pattern += "(?=.*" + QRegularExpression::escape(word) + ')';
    }
    found_->setFilterRegularExpression(
        QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption |
                                        QRegularExpression::DotMatchesEverythingOption));
}

QStringList CaptureRows::valuesOf(int role) const {
    QStringList values;
    for (int row = 0; row < found_->rowCount(); ++row) {
        values << found_->index(row, 0).data(role).toString();
    }
    return values;
}

void CaptureRows::paintEvent(QPaintEvent* event) {
    QListView::paintEvent(event);
    for (QModelIndex row = indexAt({1, 1});
         row.isValid() && visualRect(row).top() < viewport()->height();
         row = row.siblingAtRow(row.row() + 1)) {
        if (!row.data(CaptureList::ThumbnailRole).isValid()) {
            list_.fetchThumbnail(row.data(CaptureList::FileRole).toString(),
                                 thumbnailSize * devicePixelRatioF());
            return;
        }
    }
}

} // namespace seedscope

#include "widgets/inspect/entity_table.h"

#include "widgets/chrome/controls.h"
#include "widgets/inspect/entity_model.h"
#include "widgets/theme/theme.h"
#include "widgets/world/ink.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>

namespace seedscope {
namespace {

constexpr int peerPitch = 14;
constexpr int cellPadding = 8;
constexpr int widestId = 96;

/// Each peer's mark in a place of its own, with the canvas's signs for ghosts and the missing.
class PeerMarks : public CellDelegate {
public:
    explicit PeerMarks(EntityModel* model) : CellDelegate(model), model_(*model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        CellDelegate::paint(painter, option, index);
        painter->save();
        painter->setClipRect(option.rect);
        painter->setRenderHint(QPainter::Antialiasing);
        const std::vector<Standing> standings = model_.standingsAt(index.row());
        QPointF at(option.rect.left() + cellPadding + 5, QRectF(option.rect).center().y());
        for (std::size_t i = 0; i < standings.size(); ++i, at.rx() += peerPitch) {
            const PeerLook& look = model_.scene().peers[i].look;
            if (standings[i] == Standing::Has) {
                look.draw(*painter, at, 10);
            } else if (standings[i] == Standing::Ghost) {
                drawGhostSign(*painter, at, 5, look.colour());
            } else if (standings[i] == Standing::Missing) {
                drawMissingSign(*painter, at, 5, look.colour());
            } else {
                painter->setPen(theme().faint);
                painter->drawLine(at - QPointF(2.5, 0), at + QPointF(2.5, 0));
            }
        }
        painter->restore();
    }

    [[nodiscard]] QString displayText(const QVariant&, const QLocale&) const override { return {}; }

private:
    const EntityModel& model_;
};

} // namespace

EntityTable::EntityTable()
    : model_(new EntityModel), table_(new Table(model_, "entities")), filter_(new QLineEdit),
      differing_(new QCheckBox(tr("Differing"))), count_(plainLabel({}, "small")) {
    filter_->setObjectName("entities.filter");
    filter_->setPlaceholderText(tr("Filter by id, kind or mode"));
    filter_->setFocusPolicy(Qt::ClickFocus);
    differing_->setObjectName("entities.differing");
    differing_->setFocusPolicy(Qt::TabFocus);
    differing_->setToolTip(plainTip(tr("Only entities that a client has otherwise than the server. "
                                       "At the same instant, that is all that move.")));
    count_->setObjectName("entities.count");
    count_->setContentsMargins(cellPadding, 4, cellPadding, 5);
    count_->setMinimumWidth(1);

    QBoxLayout* filters = row(nullptr, 10);
    filters->setContentsMargins(cellPadding, 8, cellPadding + 2, 4);
    filters->addWidget(filter_, 1);
    filters->addWidget(differing_);
    QBoxLayout* layout = column(this, 0);
    layout->addLayout(filters);
    layout->addWidget(table_, 1);
    layout->addWidget(count_);

    const auto refilter = [this] { model_->setFilter(filter_->text(), differing_->isChecked()); };
    connect(filter_, &QLineEdit::textChanged, this, refilter);
    connect(filter_, &QLineEdit::returnPressed, table_, qOverload<>(&QWidget::setFocus));
    connect(differing_, &QCheckBox::toggled, this, refilter);
    connect(model_, &EntityModel::aboutToRefill, this, &EntityTable::noteSelection);
    connect(model_, &EntityModel::refilled, this, &EntityTable::restoreSelection);
    connect(model_, &EntityModel::refilled, this, &EntityTable::showCounts);
    connect(table_, &Table::rowChosen, this, [this](int row) {
        selected_ = model_->keyAt(row);
        emit chosen(*selected_);
    });
    connect(table_, &Table::activated, this, [this] {
        if (selected_) {
            emit activated(*selected_);
        }
    });
    refilter();
    arrangeColumns();
}

void EntityTable::arrangeColumns() {
    table_->setItemDelegateForColumn(EntityModel::PeersColumn, new PeerMarks(model_));
    QHeaderView* header = table_->horizontalHeader();
    header->setSectionResizeMode(EntityModel::KindColumn, QHeaderView::Stretch);
    header->resizeSection(EntityModel::IdColumn, idWidth_);
    header->resizeSection(EntityModel::ModeColumn, 72);
    header->resizeSection(EntityModel::ErrorColumn, 74);
    header->setSortIndicator(EntityModel::IdColumn, Qt::AscendingOrder);
    table_->setSortingEnabled(true);
    connect(header, &QHeaderView::sectionClicked, table_, &Table::scrollToTop);
}

void EntityTable::showScene(ScenePointer scene) {
    const int peers = std::clamp(static_cast<int>(scene->peers.size()), 3, 9);
    table_->setColumnWidth(EntityModel::PeersColumn, peers * peerPitch + cellPadding);
    model_->setScene(std::move(scene));
    // It only grows, so that the columns stand still, and a width that the user chose stays.
    const int wanted =
        table_->fontMetrics().horizontalAdvance(model_->longestId()) + 5 * cellPadding / 2;
    if (const int width = std::min(wanted, widestId); width > idWidth_) {
        idWidth_ = width;
        table_->setColumnWidth(EntityModel::IdColumn, width);
    }
}

void EntityTable::select(std::optional<EntityKey> key) {
    selected_ = key;
    table_->markRow(model_->rowOf(key));
    table_->scrollTo(table_->currentIndex());
}

/// At the top of the list the user watches what comes first, so there the rows move instead.
void EntityTable::noteSelection() {
    const int top = table_->verticalScrollBar()->value();
    const int line = model_->rowOf(selected_) - top;
    const bool inSight = line >= 0 && line * Table::rowHeight < table_->viewport()->height();
    line_ = top > 0 && inSight ? std::optional(line) : std::nullopt;
}

void EntityTable::restoreSelection() {
    const int row = model_->rowOf(selected_);
    table_->markRow(row);
    if (line_ && row >= 0) {
        table_->verticalScrollBar()->setValue(row - *line_);
    }
}

void EntityTable::showCounts() {
    const QLocale numbers(QLocale::English);
    const int total = model_->total();
    QString text = total == 1 ? tr("1 entity") : tr("%1 entities").arg(numbers.toString(total));
    if (model_->rowCount() < total) {
        text = tr("%1 of %2").arg(numbers.toString(model_->rowCount()), text);
    }
    const Scene& scene = model_->scene();
    if (std::ranges::any_of(scene.peers, &PeerSightings::compared)) {
        text += (scene.view == TimeView::LagAligned ? tr(" · %1 differing, lag-aligned")
                                                    : tr(" · %1 differing at the same instant"))
                    .arg(numbers.toString(model_->differing()));
    }
    count_->setText(text);
    if (total == 0) {
        table_->setPlaceholder(tr("No peer has an entity at this moment."));
    } else {
        table_->setPlaceholder(filter_->text().isEmpty() ? tr("No entity differs at this moment.")
                                                         : tr("No entity matches the filter."));
    }
}

} // namespace seedscope

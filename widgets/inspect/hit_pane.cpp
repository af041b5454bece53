#include "widgets/inspect/hit_pane.h"

#include "widgets/chrome/controls.h"
#include "widgets/inspect/field_table.h"
#include "widgets/inspect/hit_review.h"
#include "widgets/theme/theme.h"
#include "widgets/world/differences.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QSplitter>

namespace seedscope {

class HitModel : public LiveModel {
public:
    enum Column { TimeColumn, ClientColumn, TargetColumn, ApartColumn, VerdictColumn, ColumnCount };

    void show(std::vector<ClaimedHit> hits) {
        farthest_ = 0;
        for (const ClaimedHit& hit : hits) {
            farthest_ = std::max(farthest_, hit.apart().value_or(0));
        }
        replace(static_cast<int>(hits.size()), ColumnCount, [&] { hits_ = std::move(hits); });
    }

    [[nodiscard]] const std::vector<ClaimedHit>& hits() const { return hits_; }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const ClaimedHit& hit = hits_[index.row()];
        switch (role) {
        case Qt::DisplayRole:
        case Qt::EditRole:
            return textOf(hit, index.column());
        case Qt::ToolTipRole:
            return plainTip(textOf(hit, index.column()));
        case Qt::DecorationRole:
            return index.column() == ClientColumn ? iconOf(hit.look) : QVariant();
        case Qt::ForegroundRole:
            return index.column() == VerdictColumn ? hit.verdictColour() : theme().text;
        default:
            return {};
        }
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override {
        const QStringList headings{tr("Time, s"), tr("Client"), tr("Target"), tr("Apart"),
                                   tr("Verdict")};
        if (orientation == Qt::Horizontal && role == Qt::ToolTipRole && section == ApartColumn) {
            return plainTip(
                tr("From where the attacker saw the target to where the server had it"));
        }
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headings[section]
                                                                        : QVariant();
    }

    std::function<QString(double)> timeText;

private:
    [[nodiscard]] QString textOf(const ClaimedHit& hit, int column) const {
        switch (column) {
        case TimeColumn:
            return QString::number(hit.review.t, 'f', 2);
        case ClientColumn:
            return hit.client;
        case TargetColumn:
            return shortText(hit.review.target.text());
        case ApartColumn:
            return hit.apart() ? errorText(*hit.apart(), farthest_ / 10) : QString();
        default:
            return hit.verdictSign() + ' ' + hit.verdict();
        }
    }

    std::vector<ClaimedHit> hits_;
    double farthest_ = 0;
};

HitPane::HitPane()
    : model_(new HitModel), list_(new Table(model_, "hits")), count_(plainLabel({}, "small")),
      verdict_(plainLabel({}, "strong")), story_(plainLabel()),
      numbers_(new FieldTable("hit.fields")) {
    list_->setPlaceholder(tr("No hits yet.\nSend a hit message from the client that claims one, "
                             "and the server's verdict under the same id."));
    count_->setObjectName("hits.count");
    count_->setContentsMargins(8, 4, 8, 5);
    verdict_->setObjectName("hit.verdict");
    verdict_->setContentsMargins(8, 10, 8, 4);
    verdict_->setMinimumWidth(1);
    story_->setObjectName("hit.story");
    story_->setContentsMargins(8, 0, 8, 6);
    story_->setWordWrap(true);
    story_->setMinimumWidth(1);
    story_->setTextInteractionFlags(Qt::TextSelectableByMouse);

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    for (const QList<QWidget*>& parts :
         {QList<QWidget*>{list_, count_}, QList<QWidget*>{verdict_, story_, numbers_}}) {
        auto* half = new QWidget;
        QBoxLayout* layout = column(half, 0);
        for (QWidget* part : parts) {
            layout->addWidget(part);
        }
        splitter->addWidget(half);
    }
    splitter->setSizes({4'500, 5'500});
    row(this)->addWidget(splitter);

    numbers_->setPlaceholder(
        tr("Click a hit to see what the attacker saw, and what the server judged."));
    showHits({});
    QHeaderView* header = list_->horizontalHeader();
    header->setSectionsClickable(false);
    header->setSectionResizeMode(HitModel::ClientColumn, QHeaderView::Stretch);
    header->resizeSection(HitModel::TargetColumn, 58);
    header->resizeSection(HitModel::ApartColumn, 56);
    header->resizeSection(HitModel::VerdictColumn, 86);
    list_->setTextElideMode(Qt::ElideMiddle);
    connect(list_, &Table::rowChosen, this, [this](int row) {
        const ClaimedHit hit = model_->hits()[row];
        select(hit);
        emit hitChosen(hit);
    });
}

void HitPane::showHits(std::vector<ClaimedHit> hits, std::function<QString(double)> timeText) {
    const auto rejected = std::ranges::count_if(
        hits, [](const ClaimedHit& hit) { return !hit.review.accepted.value_or(true); });
    count_->setText((hits.size() == 1 ? tr("%1 hit · %2 rejected") : tr("%1 hits · %2 rejected"))
                        .arg(hits.size())
                        .arg(rejected));
    count_->setVisible(!hits.empty());
    list_->horizontalHeader()->setVisible(!hits.empty());
    numbers_->parentWidget()->setVisible(!hits.empty());
    model_->timeText =
        timeText ? std::move(timeText) : [](double t) { return tr("%1 s").arg(t, 0, 'f', 3); };
    model_->show(std::move(hits));
    constexpr qsizetype fewestDigits = 6;
    constexpr int padding = 14;
    const QString latest =
        model_->index(model_->rowCount() - 1, HitModel::TimeColumn).data().toString();
    const QString widest(std::max(fewestDigits, latest.size()), '0');
    list_->setColumnWidth(HitModel::TimeColumn,
                          QFontMetrics(tableFont()).horizontalAdvance(widest) + padding);
    showSelection();
}

void HitPane::select(std::optional<ClaimedHit> hit) {
    selected_ = std::move(hit);
    showSelection();
    list_->scrollTo(list_->currentIndex());
}

void HitPane::showSelection() {
    const std::vector<ClaimedHit>& hits = model_->hits();
    int row = -1;
    for (int i = 0; selected_ && i < std::ssize(hits); ++i) {
        // A game may use an id again, and a hit's time shifts a little as clocks are measured.
        const auto away = [&](int j) { return std::abs(hits[j].review.t - selected_->review.t); };
        if (hits[i].review.id == selected_->review.id && hits[i].look == selected_->look &&
            (row < 0 || away(i) < away(row))) {
            row = i;
        }
    }
    list_->markRow(row);
    verdict_->setVisible(row >= 0);
    story_->setVisible(row >= 0);
    if (row < 0) {
        numbers_->showFields({}, {});
        return;
    }
    const ClaimedHit& hit = hits[row];
    verdict_->setText(tr("%1 %2 · hit %3 by entity %4")
                          .arg(hit.verdictSign(), hit.verdict(), shortText(hit.review.id.text()),
                               shortText(hit.review.by.text())));
    story_->setText(storyOf(hit));
    numbers_->showFields({{tr("server"), {.isServer = true}}, {hit.client, hit.look}},
                         fieldsOf(hit, model_->timeText));
}

} // namespace seedscope
